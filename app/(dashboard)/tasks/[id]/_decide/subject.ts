import { type Binding, bindingOf } from "@/lib/domain/approvals/binding";
import type { Gate } from "@/lib/domain/approvals/decision";
import { EMPTY_DIFF_SHA } from "@/lib/domain/hash";
import type { Task } from "@/lib/domain/task/task";

/** What a decision is about, with the hashes of the content that was rendered beside it. */
export interface Subject extends Binding {
  taskId: string;
  title: string;
  gate: Gate;
  repository: string;
  branch: string | null;
  diffIsEmpty: boolean;
}

export function subjectOf(task: Task, gate: Gate): Subject {
  const binding = bindingOf(task, gate);
  return {
    taskId: task.id,
    title: task.title,
    gate,
    repository: task.repository.name,
    branch: task.base?.branch ?? null,
    diffIsEmpty: binding.diffSha === EMPTY_DIFF_SHA,
    ...binding,
  };
}
