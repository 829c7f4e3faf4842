import { text } from "node:stream/consumers";
import { beforeEach, describe, expect, test } from "vitest";
import { decide, proposed, report, reviewed } from "@/e2e/testing/staging";
import { readRecords } from "@/lib/attest/envelope";
import { rotateKey } from "@/lib/commands/people/rotate-key";
import { signRecord } from "@/lib/commands/runner/sign-record";
import { sha256 } from "@/lib/domain/hash";
import { evolve } from "@/lib/domain/task/evolve";
import { database } from "@/lib/store/database";
import { DATABASES, useDatabase } from "@/lib/store/testing/databases";
import { ADMIN, seedTask } from "../testing/seed";
import { checkChains } from "./check";
import { readEntries } from "./entries";
import { exportAudit } from "./export";
import { listAudit } from "./list";

async function landed() {
  const id = await reviewed(ADMIN, "Fix it");
  await decide(ADMIN, id, "acceptance");
  const record = await signRecord(id, { commit: "c", tree: "t" });
  await report(id, { type: "land", commit: "c" }, { "record.json": record });
  return { id, record };
}

/** Edits a task's events as one who knows the format would, with new hashes and a row to match. */
async function rewrite(id, edit) {
  const db = await database();
  const rows = await db.event.findMany({ where: { taskId: id }, orderBy: { version: "asc" } });
  let [hash, task] = ["", {}];
  for (const row of rows) {
    const data = edit(row.data);
    [hash, task] = [sha256(`${hash}\n${data}`), evolve(task, JSON.parse(data))];
    await db.event.update({ where: { id: row.id }, data: { data, hash } });
  }
  await db.task.update({ where: { id }, data: { data: JSON.stringify(task), headHash: hash } });
}

const problems = async (copies?) =>
  (await checkChains(copies)).problems.map(({ taskId, problem }) => `${taskId} ${problem}`);

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);
  beforeEach(() => seedTask());

  test("the check passes on what Countersign wrote, across a new key, and names each edited row", async () => {
    const { id } = await landed();
    await rotateKey({ role: "admin" });
    await landed();
    for (let more = 0; more < 25; more++) await seedTask();
    expect(await checkChains()).toMatchObject({ tasks: 28, records: 2, problems: [] });

    const db = await database();
    const event = await db.event.findFirst({ where: { taskId: id, type: "decided" } });
    const task = await db.task.findUnique({ where: { id } });
    for (const [table, row, change, problem] of [
      [
        db.event,
        event,
        { data: event.data.replace("Admin", "Other") },
        `Event ${event.version} does not match its hash.`,
      ],
      [db.event, event, { type: "noted" }, `Event ${event.version} is filed under another type than its own.`],
      [db.event, event, { version: 999 }, `Event ${event.version} is missing.`],
      [db.task, task, { version: 3 }, "Its events do not end where its row says."],
      [db.task, task, { state: "ABORTED" }, "Its row differs from its events, in state."],
      [
        db.task,
        task,
        { data: task.data.replace('"commit":"c"', '"commit":"d"') },
        "Its row differs from its events, in commit.",
      ],
      [db.task, task, { data: "{" }, "Its row or one of its events is not what Countersign writes."],
    ]) {
      await table.update({ where: { id: row.id }, data: change });
      expect(await problems()).toEqual([`${id} ${problem}`]);
      await table.update({ where: { id: row.id }, data: row });
    }
  });

  test("pages of any size hold every decision and change once, newest first", async () => {
    for (const title of ["One", "Two", "Three"]) {
      await decide(ADMIN, await proposed(ADMIN, title), "abort");
      await rotateKey({ role: "admin" });
    }
    const { entries: all } = await readEntries({}, 100);
    expect(all.map(({ at }) => at)).toEqual(
      all
        .map(({ at }) => at)
        .sort()
        .reverse(),
    );
    expect(all).toHaveLength(7);
    for (const size of [1, 2, 3, 7]) {
      const seen = [];
      for (let from = {}; from; ) {
        const { entries, next } = await readEntries(from, size);
        seen.push(...entries);
        from = next;
      }
      expect(seen).toEqual(all);
    }
    const { items } = await listAudit("", "decisions");
    expect(items.map(({ deed, task }) => `${deed} ${task.title}`)).toEqual([
      "aborted Three",
      "aborted Two",
      "aborted One",
    ]);
  });
});

describe("on one database", () => {
  useDatabase("sqlite");
  beforeEach(() => seedTask());

  test("a chain that was computed anew fails at its signed head, or else against a copy of the record", async () => {
    const { id, record } = await landed();
    const [db, copies] = [await database(), readRecords(record)];
    await rewrite(id, (data) => data.replaceAll("admin@example.com", "other@example.com"));
    const unsigned = [`${id} Its events are not those that were signed when it landed.`];
    expect(await problems()).toEqual(unsigned);

    await report(id, { type: "attach" }, { "record.json": await signRecord(id, { commit: "c", tree: "t" }) });
    expect(await problems()).toEqual([]);
    expect(await problems(copies)).toEqual(unsigned);

    await db.blob.deleteMany();
    expect(await problems()).toEqual([`${id} It landed, and its signed record is missing or damaged.`]);
    await db.event.deleteMany({ where: { taskId: id } });
    await db.task.delete({ where: { id } });
    expect(await problems(copies)).toEqual([`${id} It landed, and is not in the database.`]);
  });

  test("a decision that can no longer be read is listed as such, with all the others", async () => {
    const id = await reviewed(ADMIN, "Fix it");
    const db = await database();
    const last = await db.event.findFirst({ where: { taskId: id, type: "decided" }, orderBy: { id: "desc" } });
    await db.event.update({ where: { id: last.id }, data: { data: "{" } });
    const deeds = (await listAudit("", "decisions")).items.map(({ deed }) => deed);
    expect(deeds).toEqual([expect.stringContaining("can no longer be read"), "approved the proposal of"]);
  });

  test("an export holds every entry, and spreadsheet syntax stays text", async () => {
    const id = await proposed(ADMIN, "=1+1");
    const comment = '@SUM(A1);=2\n"é"';
    await decide(ADMIN, id, "proposal", { decision: "request_changes", comment });
    const data = Array.from({ length: 1100 }, () => ({ by: "+Admin", action: "user.enabled", subject: "-1" }));
    await (await database()).auditEntry.createMany({ data });

    const entries = JSON.parse(await text(exportAudit("json")));
    expect(new Set(entries.map((entry) => entry.id)).size).toBe(1102);
    expect(entries.find(({ subject }) => subject === id)).toMatchObject({
      action: "proposal.request_changes",
      decision: { comment },
    });
    const csv = await text(exportAudit("csv"));
    expect(csv.match(/^"[ds]\d+",/gm)).toHaveLength(1102);
    for (const cell of [`"'=1+1"`, `"'@SUM(A1);=2\n""é"""`, `"'+Admin"`, `"'-1"`]) expect(csv).toContain(`,${cell},`);
  });
});
