import { once, setMaxListeners } from "node:events";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { diskFull } from "@/lib/config/disk";
import { getTask } from "@/lib/queries/task";
import { seedTask } from "@/lib/queries/testing/seed";
import { database, transaction } from "@/lib/store/database";
import { countRestarts, enqueue, finishJob, openJobs } from "@/lib/store/jobs";
import { DATABASES, useDatabase } from "@/lib/store/testing/databases";
import { workJobs } from "./jobs";

const stops = [];
const PATIENTLY = { timeout: 60_000 };

/** A task whose job is the only new one. */
async function queued(restarts = 0) {
  const { id } = await seedTask();
  await (await database()).repository.updateMany({ data: { runner: "here" } });
  for (const one of await openJobs()) {
    if (one.job.kind === "inspect") await finishJob(one.id);
    else if (one.job.taskId === id) await countRestarts(one, restarts);
  }
  return id;
}

function work(run) {
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);
  const working = workJobs((job) => run(job, shutdown.signal), { name: "here", shutdown: shutdown.signal });
  const stop = () => {
    shutdown.abort();
    return working;
  };
  stops.push(stop);
  return stop;
}

const drained = () => expect.poll(() => openJobs(), PATIENTLY).toEqual([]);
const restarts = async () => (await openJobs()).map((one) => one.restarts);

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);
  // Before the database is taken away, since stopping writes to it.
  afterEach(() => Promise.all(stops.splice(0).map((stop) => stop())));

  test("a job that fails is tried again after a wait, and holds up no other", async () => {
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    const [failing, other] = [await queued(), await queued()];
    const ran = [];
    work(async ({ taskId }) => {
      ran.push(taskId);
      if (ran.length === 1) throw new Error("database is locked");
    });
    await drained();
    expect(ran).toEqual([failing, other, failing]);
    expect(log.mock.calls[0][0]).toContain("tried again in 1 s");
  });

  test("a step that could not record a full disk has it recorded for it", async () => {
    const id = await queued();
    work(() => Promise.reject(diskFull()));
    await drained();
    expect(await getTask(id)).toMatchObject({ state: "BLOCKED", stop: { code: "setup.disk_full", from: "PLANNING" } });
  });

  test("a restart is counted before the job runs, and an orderly shutdown forgives it and keeps the job", async () => {
    await queued(1);
    let counted: number[];
    const stop = work(async (_job, signal) => {
      counted = await restarts();
      await once(signal, "abort");
    });
    await expect.poll(() => counted, PATIENTLY).toEqual([2]);
    await stop();
    expect(await restarts()).toEqual([0]);
  });

  test("jobs that were in several crashes start one by one, so that only the running one is blamed", async () => {
    const [first] = [await queued(2), await queued(2)];
    const fresh = await queued();
    const ran = [];
    work(async ({ taskId }, signal) => {
      ran.push(taskId);
      await once(signal, "abort");
    });
    await expect.poll(() => ran.toSorted(), PATIENTLY).toEqual([first, fresh].toSorted());
    expect(await restarts()).toEqual([3, 2, 1]);
  });

  test("a job that the worker keeps dying in is not run again, and its task says so", async () => {
    const id = await queued(5);
    const run = vi.fn();
    work(run);
    await drained();
    expect(run).not.toHaveBeenCalled();
    expect(await getTask(id)).toMatchObject({ state: "BLOCKED", stop: { code: "limit.crashes" } });
  });

  test("three hundred jobs that wait hold up no other, and each runs once", async () => {
    const taskId = await queued();
    const ran = [];
    work(async ({ attempt }, signal) => {
      ran.push(attempt);
      if (attempt < 1000) await once(signal, "abort");
    });
    await transaction(async (tx) => {
      for (let attempt = 101; attempt < 400; attempt++) await enqueue(tx, { kind: "step", taskId, attempt });
    });
    await transaction((tx) => enqueue(tx, { kind: "step", taskId, attempt: 1000 }));
    await expect.poll(() => ran, PATIENTLY).toContain(1000);
    await expect.poll(async () => (await openJobs()).length, PATIENTLY).toBe(300);
    expect([ran.length, new Set(ran).size]).toEqual([301, 301]);
  });
});
