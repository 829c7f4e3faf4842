import type { Task } from "../task/task";
import { oneLine } from "../text";

/** Agents' words are flattened and bulleted, so that no line of theirs can pass for a trailer. */
export function landingMessage(task: Task, diffSha: string): string {
  const criteria = (task.contract?.acceptanceCriteria ?? []).map((criterion) => `* ${plain(criterion, 500)}`);
  const trailers = [
    `Task: ${task.id}`,
    `Diff-SHA: ${diffSha}`,
    ...task.acceptances.map(({ by }) => `Approved-by: ${oneLine(by.name)} <${by.email}>`),
  ];
  return `${[plain(task.title), criteria.join("\n"), trailers.join("\n")].join("\n\n")}\n`;
}

/** For the task's own branch. It has no trailers, because nobody has accepted it. */
export function draftMessage(task: Task, state: "Not accepted" | "Aborted"): string {
  return `${state}: ${plain(task.title)}\n\nThe work of ${task.id}.\n`;
}

/** Also breaks up our trailers' names, for whoever searches a log with grep. */
function plain(text: string, limit?: number): string {
  return oneLine(text, limit).replace(/(Approved-by|Diff-SHA|\bTask)\s*:/gi, "$1");
}
