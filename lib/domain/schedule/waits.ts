import type { Reason } from "../reasons";
import type { Settings } from "../settings";
import { standingOf } from "../task/standing";
import type { Task } from "../task/task";
import { count, listOf } from "../text";
import { timeInWords } from "./schedule";

/** What decides whether a task may start. */
export interface Circumstances extends Pick<Settings, "paused" | "maxWaiting"> {
  now: string;
  dependencies: Task[];
  /** The repository's results that wait for acceptance or are being made. */
  results: number;
  runnerIsFull: boolean;
}

/** Why a task in `PLANNING` or `PENDING` may not start yet; null if it may. The words change only with the cause. */
export function whyWaits({ state, notBefore, repository }: Task, circumstances: Circumstances): string | null {
  const { now, dependencies, paused, maxWaiting, results, runnerIsFull } = circumstances;
  const open = dependencies.filter((task) => standingOf(task) !== "landed").map(({ id }) => id);
  if (open.length > 0) return `Waiting for ${listOf(open)} to land.`;
  if (paused) return `Waiting until an admin resumes ${repository.name}, which is paused.`;
  if (state !== "PENDING") return null;
  if (notBefore && notBefore > now) return `Waiting for its start time, ${timeInWords(notBefore)}.`;
  if (maxWaiting !== null && results >= maxWaiting) {
    return `Waiting for a decision on earlier work: ${repository.name} lets ${count(maxWaiting, "result")} wait for people.`;
  }
  return runnerIsFull ? "Waiting until another task's coder has finished." : null;
}

export function lostDependency(dependencies: Task[]): Reason | null {
  const lost = dependencies.filter((task) => standingOf(task) === "abandoned").map(({ id }) => id);
  if (lost.length === 0) return null;
  return {
    code: "scope.dependency_abandoned",
    message: `It depends on ${listOf(lost)}, which was aborted or not merged; take that out of its schedule and retry, or abort.`,
  };
}
