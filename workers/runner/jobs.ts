import { once } from "node:events";
import { Mutex } from "async-mutex";
import { onRing } from "@/lib/store/bell";
import { finishJob, type Job, jobsAfter } from "@/lib/store/jobs";

/** Starts each job as it is queued. One that is cut short by `shutdown` stays queued for the next worker. */
export async function workJobs(run: (job: Job) => Promise<void>, shutdown: AbortSignal): Promise<void> {
  const running = new Set<Promise<void>>();
  const looking = new Mutex();
  let lastId = 0;

  async function work(id: number, job: Job): Promise<void> {
    await run(job);
    if (!shutdown.aborted) await finishJob(id);
  }

  async function look(): Promise<void> {
    for (const { id, job } of shutdown.aborted ? [] : await jobsAfter(lastId)) {
      lastId = id;
      const working: Promise<void> = work(id, job)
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
