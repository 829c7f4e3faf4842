import { setTimeout as delay } from "node:timers/promises";
import { diskFull, isDiskFull } from "@/lib/config/disk";
import { dataDir } from "@/lib/config/environment";
import type { Reason } from "@/lib/domain/reasons";
import { turnOf } from "@/lib/domain/task/states";
import { getTask } from "@/lib/queries/task";
import type { Job } from "@/lib/store/jobs";
import { spendReserveIfFull } from "@/lib/store/reserve";
import { foldersOf } from "@/workers/runner/folders";
import type { Runner } from "@/workers/runner/runner";
import { runJob } from "@/workers/steps/run-job";
import { cancelSteps } from "@/workers/steps/running";
import { megabytesIn } from "./disk";

const LOOK_MS = 5000;
/** Measuring a large workspace is slow, so it gets at most this share of the time. */
const MEASURING_SHARE = 0.05;

/** Runs a job, and cuts it short if the disk fills or its task outgrows its limit. Then it gives the reason. */
export async function runWithinLimits(runner: Runner, job: Job): Promise<Reason | undefined> {
  if (job.kind !== "step") return void (await runJob(runner, job));
  const ended = new AbortController();
  let broken: Reason | undefined;
  watch(runner, job, ended.signal).then(
    (reason) => {
      if (!reason || ended.signal.aborted) return;
      broken = reason;
      return cancelSteps(job.taskId);
    },
    () => {},
  );
  await runJob(runner, job).finally(() => ended.abort());
  return broken;
}

async function watch(runner: Runner, job: Job & { kind: "step" }, signal: AbortSignal): Promise<Reason | undefined> {
  for (let wait = LOOK_MS; ; ) {
    await delay(wait, null, { signal });
    // Hundreds may wait, and nothing of theirs grows meanwhile.
    if ((await getTask(job.taskId).catch(console.error))?.waiting) continue;
    const began = performance.now();
    const reason = await brokenLimit(runner, job.taskId).catch(console.error);
    wait = Math.max(LOOK_MS, (performance.now() - began) / MEASURING_SHARE);
    if (!reason) continue;
    const task = await getTask(job.taskId).catch(console.error);
    // Clearing up after a task frees space, so it is never cut short.
    if (task) return task.attempt === job.attempt && turnOf(task.state) === "machine" ? reason : undefined;
  }
}

async function brokenLimit(runner: Runner, taskId: string): Promise<Reason | undefined> {
  if (isDiskFull(dataDir())) {
    spendReserveIfFull();
    return diskFull();
  }
  const { root } = foldersOf(taskId);
  const most = runner.config.limits.taskMegabytes;
  if ((await megabytesIn(root)) <= most) return undefined;
  return {
    code: "limit.task_size",
    message: `The workspace and the agents' homes have grown past ${most} MB; delete what is not needed in ${root}, or raise limits.taskMegabytes in runner.json, then retry.`,
  };
}
