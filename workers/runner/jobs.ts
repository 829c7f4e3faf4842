import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { Mutex } from "async-mutex";
import { stopJob } from "@/lib/commands/runner/stop-job";
import type { Reason } from "@/lib/domain/reasons";
import { onRing } from "@/lib/store/bell";
import { countRestarts, finishJob, type Job, jobsAfter, type Queued } from "@/lib/store/jobs";
import { faultOf } from "./faults";

const FIRST_DELAY_MS = 1000;
const LONGEST_DELAY_MS = 60_000;

/** A crash takes every running job along. From this many on, they start one by one, so that only its cause counts on. */
const SUSPECT_RESTARTS = 2;
const HEAD_START_MS = 120_000;
const MOST_RESTARTS = 5;

const CRASHES: Reason = {
  code: "limit.crashes",
  message: `The worker died ${MOST_RESTARTS + 1} times in a row during this step; see its log and the machine's memory, then retry.`,
};

/** Gives the reason, if the job was cut short and its task must stop. */
export type RunJob = (job: Job) => Promise<Reason | undefined>;

/** Starts each job as it is queued. One that is cut short by `shutdown` stays queued for the next worker. */
export async function workJobs(run: RunJob, shutdown: AbortSignal): Promise<void> {
  const running = new Set<Promise<void>>();
  const [looking, suspects] = [new Mutex(), new Mutex()];
  let lastId: number | undefined;

  async function work(queued: Queued): Promise<void> {
    const { id, job, restarts } = queued;
    const reason = restarts >= MOST_RESTARTS ? CRASHES : await persist(() => run(job).catch(ifDiskFull), shutdown);
    if (reason) await persist(() => stopJob(job, reason), shutdown);
    if (shutdown.aborted) await countRestarts(queued, 0);
    else await persist(() => finishJob(id), shutdown);
  }

  async function resume(queued: Queued): Promise<void> {
    const release = queued.restarts >= SUSPECT_RESTARTS ? await suspects.acquire() : undefined;
    const headStart = setTimeout(() => release?.(), HEAD_START_MS);
    try {
      await countRestarts(queued, queued.restarts + 1).catch(console.error);
      await work(queued);
    } finally {
      clearTimeout(headStart);
      release?.();
    }
  }

  async function look(): Promise<void> {
    const found = shutdown.aborted ? [] : await jobsAfter(lastId ?? 0);
    const start = lastId === undefined ? resume : work;
    lastId = found.at(-1)?.id ?? lastId ?? 0;
    for (const queued of found) {
      const working: Promise<void> = start(queued)
        .catch(console.error)
        .finally(() => running.delete(working));
      running.add(working);
    }
  }

  const wake = (): void => void looking.runExclusive(look).catch(console.error);
  const stopListening = onRing(wake);
  wake();
  if (!shutdown.aborted) await once(shutdown, "abort");
  stopListening();
  await looking.waitForUnlock();
  await Promise.all(running);
}

/** Tries until it works, ever more slowly, or until the worker stops. */
async function persist<T>(action: () => Promise<T>, shutdown: AbortSignal): Promise<T | undefined> {
  for (let wait = FIRST_DELAY_MS; !shutdown.aborted; wait = Math.min(wait * 2, LONGEST_DELAY_MS)) {
    try {
      return await action();
    } catch (error) {
      if (!shutdown.aborted) console.error(`A job failed, and is tried again in ${wait / 1000} s.`, error);
      await delay(wait, null, { signal: shutdown }).catch(() => {});
    }
  }
  return undefined;
}

/** The step met a disk too full even for its stop. That failure has spent the reserve, so now there is room. */
function ifDiskFull(error: unknown): Reason {
  const fault = faultOf(error);
  if (fault.code === "setup.disk_full") return fault;
  throw error;
}
