import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { appendActivity } from "@/lib/commands/runner/append-activity";
import { dataDir } from "@/lib/config/environment";
import { seedTask } from "@/lib/queries/testing/seed";
import { getBlob, putBlob } from "@/lib/store/blobs";
import { database } from "@/lib/store/database";
import { loadRun, saveRun } from "@/lib/store/runs";
import { DATABASES, useDatabase } from "@/lib/store/testing/databases";
import { runnable } from "@/lib/store/testing/runnable";
import { write } from "@/workers/git/testing/repository";
import { Runner } from "@/workers/runner/runner";
import { DAY_MS } from "./disk";
import { sweep } from "./sweep";

const newRunner = () => new Runner(new AbortController().signal);
const sweepIn = (days: number) => sweep(newRunner(), Date.now() + days * DAY_MS);
const plant = (...paths: string[]) => write(dataDir(), Object.fromEntries(paths.map((path) => [path, "."])));
const list = (path: string) => readdirSync(join(dataDir(), path)).sort();

/** A task that is put straight into a state, with no job. */
async function taskIn(state: string, more = {}) {
  const task = { ...(await seedTask()), state, ...more };
  const db = await database();
  await db.task.update({ where: { id: task.id }, data: { state, data: JSON.stringify(task) } });
  await db.job.deleteMany({ where: { payload: { contains: task.id } } });
  return task;
}

function outsideFolder() {
  const folder = mkdtempSync(join(tmpdir(), "countersign-outside-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  write(folder, { "reviewer-1/mine.txt": "." });
  return folder;
}

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);

  test("old runs, expired cards and long-ended tasks' activity go, and evidence with the same bytes stays", async () => {
    const db = await database();
    const [open, ended] = [await taskIn("BLOCKED"), await taskIn("COMPLETED")];
    for (const { id } of [open, ended]) await appendActivity(id, []);
    const card = { userId: "", taskId: open.id, gate: "", diffSha: "", subjectSha: "" };
    await db.card.create({ data: { ...card, nonceHash: "", expiresAt: new Date(Date.now() + 60_000) } });
    await saveRun("key", { output: "first" });
    await saveRun("key", { output: "second" });
    const evidence = await putBlob(db, JSON.stringify({ output: "second" }));
    const counts = () => Promise.all([db.blob, db.card, db.logChunk].map((table) => table.count()));

    await sweepIn(0);
    expect(await counts()).toEqual([2, 1, 2]);
    await sweepIn(13);
    expect(await loadRun("key")).toEqual({ output: "second" });
    await sweepIn(29);
    expect([await loadRun("key"), ...(await counts())]).toEqual([null, 1, 0, 2]);
    await sweepIn(91);
    expect(await db.logChunk.findMany()).toMatchObject([{ taskId: open.id }]);
    expect(await getBlob(db, evidence)).not.toBeNull();
  });
});

describe("folders", () => {
  useDatabase("sqlite");

  test("an ended task's goes at once, an unknown one after a week, unsaved work after a month, an open task's never", async () => {
    const [open, landed, aborted] = [await taskIn("BLOCKED"), await taskIn("COMPLETED"), await taskIn("ABORTED")];
    const mirror = `${open.repository.id}.git`;
    plant(...[open.id, landed.id, aborted.id, "TASK-UNKNOWN"].map((id) => `tasks/${id}/workspace/file`));
    plant(`mirrors/${mirror}/HEAD`, "mirrors/removed.git/HEAD");

    // The week counts from when it was first found unknown, however old it is by then.
    await sweepIn(10);
    expect(list("tasks")).toEqual([open.id, aborted.id, "TASK-UNKNOWN"].sort());
    expect(list("mirrors")).toHaveLength(2);
    await sweepIn(18);
    expect([list("tasks"), list("mirrors")]).toEqual([[open.id, aborted.id].sort(), [mirror]]);
    await sweepIn(31);
    expect(list("tasks")).toEqual([open.id]);
  });

  test("past reviewers' homes go, but not while the task is working", async () => {
    const [waiting, working] = [
      await taskIn("AWAITING_HUMAN", { sessions: { reviewer: { id: "reviewer-2" } } }),
      await seedTask(),
    ];
    const homes = ["coder-1", "reviewer-1", "reviewer-2"];
    for (const { id } of [waiting, working]) plant(...homes.map((home) => `tasks/${id}/homes/${home}/file`));
    await sweepIn(0);
    expect(list(`tasks/${waiting.id}/homes`)).toEqual(["coder-1", "reviewer-2"]);
    expect(list(`tasks/${working.id}/homes`)).toEqual(homes);
  });

  test("slots go when their repository is removed, when they outgrow their limit, and after three idle weeks", async () => {
    const { repository } = await taskIn("BLOCKED");
    const folder = relative(dataDir(), newRunner().slots.folderOf(repository.id));
    plant("slots/removed/slot-1/state/index", `${folder}/slot-1/state/index`, `${folder}/slot-2/state/index`);
    write(dataDir(), {
      [`${folder}/slot-2/gradle/cache`]: Buffer.alloc(2e6, "cache"),
      "runner.json": '{ "limits": { "slotMegabytes": 1 } }',
    });
    await sweepIn(20);
    expect([list("slots").length, list(folder)]).toEqual([1, ["slot-1"]]);
    await sweepIn(22);
    expect(list("slots")).toEqual([]);
  });

  test("no link is followed, wherever it was planted", async () => {
    const outside = outsideFolder();
    const [open, landed] = [await taskIn("BLOCKED"), await taskIn("COMPLETED")];
    plant(`tasks/${landed.id}/workspace/file`, `tasks/${open.id}/workspace/file`, "slots/removed/slot-1/tree/file");
    mkdirSync(join(dataDir(), "mirrors"));
    const links = [
      `tasks/${landed.id}/workspace/link`,
      `tasks/${open.id}/homes`,
      "tasks/TASK-LINK",
      "mirrors/link.git",
    ];
    for (const link of [...links, "slots/link", "slots/removed/slot-1/gradle"])
      symlinkSync(outside, join(dataDir(), link));
    for (const days of [0, 8]) await sweepIn(days);
    expect([list("tasks"), list("slots"), list("mirrors")]).toEqual([[open.id], [], []]);
    expect(existsSync(join(outside, "reviewer-1", "mine.txt"))).toBe(true);
  });

  test("folders that an agent locked or nested too deep still go, and what a link there names keeps its mode", async () => {
    const [outside, root] = [outsideFolder(), join(dataDir(), "left")];
    const mess = `mkdir -p left/shut/in && touch left/shut/in/file && ln -s "$0/reviewer-1" left/link && chmod 500 "$0/reviewer-1"
      mkdir -p left/$(printf 'deeper-and-deeper/%.0s' $(seq 300)) && chmod 0 left/shut/in && chmod 500 left/shut`;
    await execa("sh", ["-c", mess, outside], { cwd: dataDir() });
    const remover = [process.execPath, await runnable(join(import.meta.dirname, "testing", "remove.ts")), root];
    // Modes do not bind root, so it gives up its powers.
    const [program, ...args] =
      process.getuid() === 0 ? ["bwrap", "--dev-bind", "/", "/", "--cap-drop", "ALL", ...remover] : remover;
    await execa(program, args);
    expect(existsSync(root)).toBe(false);
    expect(statSync(join(outside, "reviewer-1")).mode & 0o777).toBe(0o500);
    chmodSync(join(outside, "reviewer-1"), 0o700);
  });
});
