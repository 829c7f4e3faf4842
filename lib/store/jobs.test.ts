import { describe, expect, test } from "vitest";
import { seedTask } from "@/lib/queries/testing/seed";
import { closeDatabase, database, transaction } from "./database";
import { countRestarts, enqueue, finishJob, giveBackJobs, openJobs, takeJobs } from "./jobs";
import { DATABASES, useDatabase } from "./testing/databases";

/** A task of a repository that `runner` serves, with no job. */
async function taskOf(runner: string | null, repo = "app") {
  const { id } = await seedTask("Fix it.", repo);
  await (await database()).repository.update({ where: { name: repo }, data: { runner } });
  for (const queued of await openJobs()) await finishJob(queued.id);
  return id;
}

const step = (taskId: string, attempt = 7) => ({ kind: "step", taskId, attempt }) as const;
const add = (job) => transaction((tx) => enqueue(tx, job));
const jobsOf = async (found) => (await found).map(({ job }) => job);

describe.each(DATABASES)("the queue on %s", (kind) => {
  useDatabase(kind);

  test("a job is queued with its transaction, or not at all", async () => {
    const id = await taskOf("here");
    const undone = transaction(async (tx) => {
      await enqueue(tx, step(id, 1));
      throw new Error("changed my mind");
    });
    await expect(undone).rejects.toThrow("changed my mind");
    await add(step(id, 2));
    expect(await jobsOf(openJobs())).toEqual([step(id, 2)]);
  });

  test("jobs are taken once and in order, equal ones too, and stay until they are finished", async () => {
    const id = await taskOf("here");
    const jobs = [step(id, 1), { kind: "audit", taskId: id, agent: '한글 "quoted"' }, step(id, 1)];
    await transaction(async (tx) => {
      for (const job of jobs) await enqueue(tx, job);
    });
    const taken = await takeJobs("here");
    expect(await jobsOf(taken)).toEqual(jobs);
    expect(await takeJobs("here")).toEqual([]);

    await finishJob(taken[1].id);
    await finishJob(taken[1].id);
    await closeDatabase();
    expect(await openJobs("here")).toEqual([taken[0], taken[2]]);
  });

  test("a job keeps its ID, its place and its count of restarts", async () => {
    const id = await taskOf("here");
    for (const attempt of [1, 2]) await add(step(id, attempt));
    const [first, second] = await takeJobs("here");
    await countRestarts(first, 3);
    await closeDatabase();
    expect(await openJobs("here")).toEqual([{ ...first, restarts: 3 }, second]);
  });

  test("the job of a repository that was removed still reaches a runner", async () => {
    await add({ kind: "inspect", repositoryId: "gone" });
    expect(await takeJobs("here")).toHaveLength(1);
  });
});

describe("with several runners", () => {
  useDatabase("postgres");

  test("a job reaches only its repository's runner, and waits while there is none", async () => {
    const ids = [await taskOf("a", "first"), await taskOf("b", "second"), await taskOf(null, "third")];
    for (const id of ids) await add(step(id));
    expect(await jobsOf(takeJobs("b"))).toEqual([step(ids[1])]);
    expect(await jobsOf(takeJobs("a"))).toEqual([step(ids[0])]);
    expect(await jobsOf(openJobs("a"))).toEqual([step(ids[0])]);

    await (await database()).repository.update({ where: { name: "third" }, data: { runner: "b" } });
    expect(await jobsOf(takeJobs("b"))).toEqual([step(ids[2])]);
  });

  test("the jobs that a runner had taken follow its repository to the next", async () => {
    const id = await taskOf("a");
    await add(step(id));
    await takeJobs("a");
    await transaction(async (tx) => {
      await giveBackJobs(tx, "a");
      await tx.repository.updateMany({ data: { runner: "b" } });
    });
    expect(await jobsOf(takeJobs("b"))).toEqual([step(id)]);
  });
});
