import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { assignTask } from "@/lib/commands/people/assign-task";
import { createTask } from "@/lib/commands/people/create-task";
import { appendActivity } from "@/lib/commands/runner/append-activity";
import { reportStep } from "@/lib/commands/runner/report-step";
import { evidenceFile } from "@/lib/domain/evidence/evidence";
import { database } from "@/lib/store/database";
import { DATABASES, useDatabase } from "@/lib/store/testing/databases";
import { readActivity } from "./activity";
import { readEvidence } from "./evidence";
import { evidenceArchive } from "./evidence-archive";
import { listTasks } from "./list-tasks";
import { follow } from "./live/follow";
import { queueOf } from "./queue";
import { ADMIN, seedTask } from "./testing/seed";

const say = (id, text) => appendActivity(id, [{ source: "coder", kind: "message", text, at: "" }]);

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);

  test("pages hold every task once, even tasks of the same millisecond", async () => {
    const ids = [];
    for (let made = 0; made < 53; made++) ids.push((await seedTask()).id);
    await (await database()).task.updateMany({ data: { createdAt: new Date(1_700_000_000_000) } });
    const first = await listTasks({});
    const second = await listTasks({ cursor: first.nextCursor });
    expect([first.items.length, second.nextCursor]).toEqual([50, null]);
    expect([...first.items, ...second.items].map(({ id }) => id).sort()).toEqual(ids.sort());
  });

  test("a search takes each word literally, in any case, and bad filters are named", async () => {
    await seedTask("Show 50% in C:\\temp_dir");
    await seedTask("Show 500 in C:/tempXdir", "other");
    const found = async (filter) => (await listTasks(filter)).items.map(({ repo }) => repo);
    for (const q of ["50%", "c:\\", "TEMP_DIR show"]) expect(await found({ q })).toEqual(["app"]);
    expect(await found({ repo: "other", state: "PLANNING", q: "" })).toEqual(["other"]);
    expect(await found({ q: "\0" })).toEqual([]);
    await expect(listTasks({ state: "DONE" })).rejects.toThrow(/^state:/);
    await expect(listTasks({ cursor: "7" })).rejects.toThrow(/^cursor:/);
  });

  test("tasks are found by assignee, requester and profile, and never by text that imitates them", async () => {
    const other = { id: "other", name: "Other", email: "other@example.com", role: "member" };
    const { via, ...account } = ADMIN;
    await (await database()).user.createMany({ data: [account, other] });
    await seedTask('"assignee":{"id":"other" "profile":"risky"');
    const { id } = await createTask(ADMIN, { repo: "app", request: "Tune it.", profile: "risky" });
    await assignTask(ADMIN, id, { assignee: other.email });
    const found = async (filter) => (await listTasks(filter)).items.map((task) => task.id);
    expect(await found({ assignee: "Other@example.com", requester: ADMIN.email })).toEqual([id]);
    expect(await found({ profile: "risky" })).toEqual([id]);
    expect(await found({ requester: other.email })).toEqual([]);
    await expect(listTasks({ assignee: "nobody@example.com" })).rejects.toThrow(/^assignee:/);
  });

  test("a question is the requester's turn, and others wait on it", async () => {
    const { via, ...account } = ADMIN;
    await (await database()).user.create({ data: account });
    await reportStep(await seedTask(), { type: "ask", questions: ["Which?"] }, []);
    const yours = [{ ask: "Answer the planner", why: "You asked for it" }];
    expect(await queueOf(ADMIN)).toMatchObject({ waiting: 1, yours, others: [] });
    expect(await queueOf({ ...ADMIN, id: "other" })).toMatchObject({ waiting: 0, others: [{ state: "NEEDS_INPUT" }] });
  });

  test("activity comes in bounded pages: the tail at first, and forwards from a chunk", async () => {
    const { id } = await seedTask();
    for (let said = 0; said < 130; said++) await say(id, `${said} `.padEnd(4500, "."));
    const numbers = ({ items }) => items.map(({ entries }) => Number.parseInt(entries[0].text, 10));
    const [tail, head] = [await readActivity(id, {}, ADMIN), await readActivity(id, { after: "0" }, ADMIN)];
    expect([tail.more, numbers(tail).at(-1), head.more]).toEqual([true, 129, true]);
    const rest = await readActivity(id, { after: String(head.items.at(-1).id) }, ADMIN);
    expect([...numbers(head), ...numbers(rest)]).toEqual([...Array(130).keys()]);
    expect(rest.more).toBe(false);
  });

  test("the archive holds every version, and names the one that was altered", async () => {
    let task = await seedTask();
    for (const text of ["one", "two", "three"])
      task = await reportStep(task, { type: "attach" }, [evidenceFile("planner", "plan.md", text)]);
    const [one, two] = task.evidence;
    await (await database()).blob.update({ where: { sha: two.sha }, data: { bytes: Buffer.from("forged") } });
    const { "manifest.json": manifest, ...files } = unzipSync(await evidenceArchive(task, ADMIN));
    expect(Object.entries(files).map(([path, bytes]) => `${path} ${strFromU8(bytes)}`)).toEqual([
      "round-1/earlier/1-plan.md one",
      "round-1/plan.md three",
    ]);
    expect(JSON.parse(strFromU8(manifest))).toMatchObject({
      damaged: ["round-1/earlier/2-plan.md"],
      files: [{ producer: "planner", sha: one.sha, intact: true }, { intact: false }, { intact: true }],
    });
    expect(String((await readEvidence(ADMIN, task.id, "plan.md", { sha: one.sha })).bytes)).toBe("one");
    await expect(readEvidence(ADMIN, task.id, "plan.md", { sha: two.sha })).rejects.toMatchObject({
      code: "evidence.altered",
    });
  });

  test("a resumed stream gets what it missed and then the news, each event once and in order", async () => {
    await seedTask();
    const missed = await seedTask();
    const leaving = new AbortController();
    const stream = follow(1, leaving.signal);
    await stream.next();
    const live = await seedTask();
    await say(live.id, "Hello.");
    const heard = [];
    for await (const news of stream) {
      heard.push(...news);
      if (heard.length >= 3) leaving.abort();
    }
    expect(heard.toSorted((one, other) => other.kind.localeCompare(one.kind))).toMatchObject([
      { id: 2, taskId: missed.id, type: "requested" },
      { id: 3, taskId: live.id },
      { kind: "activity", taskId: live.id },
    ]);
  });
});
