import type { Caller } from "@/lib/domain/people";
import type { TaskSummary } from "@/lib/queries/task";

export function isOutsideReviewer({ scopes }: Caller): boolean {
  return scopes?.includes("review") ?? false;
}

/** The sentence of a stop may quote the coder. */
export function blinded(task: TaskSummary): TaskSummary {
  return { ...task, reason: task.reason && { code: task.reason.code, message: `${task.words}.` } };
}
