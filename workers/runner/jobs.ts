import { setTimeout as delay } from "node:timers/promises";
import { Mutex } from "async-mutex";
import { stopJob } from "@/lib/commands/runner/stop-job";
import { log } from "@/lib/config/log";
import type { Reason } from "@/lib/domain/reasons";
import { countRestarts, finishJob, type Job, openJobs, type Queued, takeJobs } from "@/lib/store/jobs";
import { faultOf } from "./faults";
import { lookOnBell } from "./on-bell";
import type { Runner } from "./runner";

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
export async function workJobs(run: RunJob, { name, shutdown }: Pick<Runner, "name" | "shutdown">): Promise<void> {
  const running = new Map<string, Promise<unknown>>();
  const [looking, suspects] = [new Mutex(), new Mutex()];
  let [hasBegun, mayHaveMissed] = [false, true];

  async function work(queued: Queued): Promise<void> {
    const { id, job, restarts } = queued;
    const began = Date.now();
    log.info({ job, restarts }, "A job began.");
    const reason = restarts >= MOST_RESTARTS ? CRASHES : await persist(() => run(job).catch(ifDiskFull), shutdown);
    if (reason) await persist(() => stopJob(job, reason), shutdown);
    if (shutdown.aborted) await countRestarts(queued, 0);
    else await persist(() => finishJob(id), shutdown);
    log.info(
      { job, ms: Date.now() - began, code: reason?.code },
      shutdown.aborted ? "A job was put back." : "A job ended.",
    );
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
    const [start, find] = [hasBegun ? work : resume, mayHaveMissed ? openJobs : takeJobs];
    // Taking may have worked though its answer was lost.
    mayHaveMissed = true;
    const found = await find(name);
    [hasBegun, mayHaveMissed] = [true, false];
    for (const queued of found.filter(({ id }) => !running.has(id))) {
      // Not during a look, which may have found the job just before it was finished.
      const forget = (): Promise<unknown> => looking.runExclusive(() => running.delete(queued.id));
      running.set(queued.id, start(queued).catch(console.error).then(forget));
    }
  }

  await lookOnBell(look, shutdown, looking);
  await Promise.all(running.values());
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
