import { isFault } from "@/lib/domain/reasons";
import { unfinishedRotation } from "@/lib/domain/rotation/rotation";
import { type State, turnOf } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";
import type { Job } from "@/lib/store/jobs";
import { loadTask } from "@/lib/store/tasks";
import { inLandingQueue } from "@/workers/landing/queue";
import { auditRotation } from "@/workers/rotation/audit";
import { inTurn } from "@/workers/runner/locks";
import type { Runner } from "@/workers/runner/runner";
import { admit } from "@/workers/schedule/admit";
import { close } from "./close";
import { code } from "./code";
import { draft } from "./draft";
import { runInspection } from "./inspect";
import { land } from "./land";
import { plan } from "./plan";
import { prepare, warmBaseline } from "./prepare";
import { openProject, type Project } from "./project";
import { review } from "./review";
import { asStep, cancelSteps } from "./running";
import type { Step } from "./step";

type Work = (step: Step) => Promise<void>;

const workspace = ({ id }: Task): string => `workspace ${id}`;

const STEPS: Partial<Record<State, Work>> = {
  PLANNING: (step) => admit(step).then(() => holding(workspace, plan)(step)),
  PROPOSAL_REVIEW: holding(({ id }) => `baseline ${id}`, warmBaseline),
  DRAFTING: holding(workspace, draft),
  PENDING: admit,
  PREPARING: holding(workspace, prepare),
  CODING: holding(workspace, code),
  REVIEWING: holding(({ id }) => `review ${id}`, review),
  INTEGRATING: (step) => inLandingQueue(step, async () => land(await openProject(step))),
  COMPLETED: close,
  ABORTED: close,
  SUPERSEDED: close,
};

export async function runJob(runner: Runner, job: Job): Promise<void> {
  if (job.kind === "inspect") return runInspection(runner, job);
  const task = await loadTask(await database(), job.taskId);
  const work = job.kind === "audit" ? (step: Step) => auditRotation(step, job.agent) : STEPS[task.state];
  if (!work || (job.kind === "step" && task.attempt !== job.attempt)) return;

  // Only these two moves, both a person's, take a task from under a running step.
  if (job.kind === "step" && (turnOf(task.state) === "final" || unfinishedRotation(task))) await cancelSteps(task.id);
  await asStep(runner, task, (step) => runStep(step, work));
}

async function runStep(step: Step, work: Work): Promise<void> {
  try {
    step.runner.shutdown.throwIfAborted();
    await work(step);
  } catch (error) {
    if (turnOf(step.task.state) === "machine") await step.fail(error).catch(unlessMovedOn);
    else if (turnOf(step.task.state) === "final" && !step.signal.aborted) throw error;
  } finally {
    await step.log.flush();
  }
}

/** A step's agent may still be saying goodbye when the next step starts, so steps that share a folder take turns. */
function holding(lock: (task: Task) => string, work: (project: Project) => Promise<void>): Work {
  return (step) =>
    inTurn(lock(step.task), async () => {
      step.signal.throwIfAborted();
      await work(await openProject(step));
    });
}

function unlessMovedOn(error: unknown): void {
  if (!isFault(error) || error.code !== "conflict.state") throw error;
}
