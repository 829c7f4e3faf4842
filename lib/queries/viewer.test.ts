import { describe, expect, test } from "vitest";
import { appendActivity } from "@/lib/commands/runner/append-activity";
import { reportStep } from "@/lib/commands/runner/report-step";
import { storeFiles } from "@/lib/commands/runner/store-files";
import { evidenceFile } from "@/lib/domain/evidence/evidence";
import { database } from "@/lib/store/database";
import { DATABASES, useDatabase } from "@/lib/store/testing/databases";
import { readActivity } from "./activity";
import { readTaskFile } from "./files";
import { ADMIN, seedTask } from "./testing/seed";

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);
  const say = (id, source, kind, text) => appendActivity(id, [{ source, kind, text, at: "" }]);
  const heard = async (id, query) =>
    (await readActivity(id, query, ADMIN)).items.flatMap(({ entries }) => entries.map(({ text }) => text));

  test("a file is served only for a task whose evidence names it, never as HTML, and not once it is altered", async () => {
    const [task, other] = [await seedTask(), await seedTask()];
    const [page, stray] = await storeFiles([Buffer.from("<html>"), Buffer.from("stray")]);
    const report = JSON.stringify({ files: [{ path: "build/page.png", sha: page }] });
    await reportStep(task, { type: "attach" }, [evidenceFile("runner", "outputs.json", report)]);
    expect(await readTaskFile(task.id, page)).toEqual({
      bytes: Buffer.from("<html>"),
      type: "application/octet-stream",
    });
    await expect(readTaskFile(task.id, stray)).rejects.toMatchObject({ code: "missing.file" });
    await expect(readTaskFile(other.id, page)).rejects.toMatchObject({ code: "missing.file" });
    const { blob } = await database();
    await blob.update({
      where: { sha: page },
      data: { bytes: (await blob.findUnique({ where: { sha: stray } })).bytes },
    });
    await expect(readTaskFile(task.id, page)).rejects.toMatchObject({ code: "evidence.altered" });
  });

  test("a search reaches past the tail and through colours, and earlier output follows on from the tail", async () => {
    const { id } = await seedTask();
    await say(id, "build", "output", "other\n\u001b[31m50%\u001b[0m Failed\n");
    await say(id, "planner", "message", "x".repeat(600_000));
    const tail = await readActivity(id, {}, ADMIN);
    expect([tail.items.length, tail.more]).toEqual([1, true]);
    expect(await heard(id, { q: "50% FAIL" })).toEqual(["\u001b[31m50%\u001b[0m Failed\n"]);
    expect(await heard(id, { before: String(tail.items[0].id) })).toEqual(await heard(id, { source: "build" }));
    expect(await heard(id, { q: "failed", source: "planner" })).toEqual([]);
  });

  test("withheld words are neither listed nor found", async () => {
    const { id } = await seedTask();
    for (const kind of ["message", "thought", "tool"]) await say(id, "coder", kind, "Trust me.");
    await say(id, "build", "output", "Built.");
    expect(await heard(id, { q: "trust" })).toHaveLength(3);
    await (await database()).repository.updateMany({ data: { overrides: '{"withholdSummary":true}' } });
    expect([await heard(id, {}), await heard(id, { q: "trust" })]).toEqual([["Built."], []]);
    expect((await readActivity(id, {}, ADMIN)).withheld).toBe(true);
  });
});
