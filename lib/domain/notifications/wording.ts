import { phaseAt } from "../task/phase";
import { listOf, oneLine } from "../text";
import type { Notification, TaskNotification } from "./notification";

/** Plain text, with no line break inside any part. */
export interface Wording {
  subject: string;
  lines: string[];
  /** The page that it leads to. */
  path: string;
}

export const LONGEST_REASON = 300;

export function wordingOf(notification: Notification): Wording {
  if (notification.type === "test") {
    return { subject: "A test from Countersign", lines: ["This channel works."], path: "/notifications" };
  }
  const { task, why, waitingFor } = notification;
  const whose = why ?? (waitingFor.length > 0 ? `Waiting for ${listOf(waitingFor)}` : undefined);
  const lines = [task.reason?.message, whose && `${whose}.`, `${task.id} in ${task.repository}`];
  return {
    subject: oneLine(`${headlineOf(notification)} · ${task.title}`, 150),
    lines: lines.flatMap((line) => (line ? [oneLine(line, LONGEST_REASON)] : [])),
    path: `/tasks/${task.id}`,
  };
}

function headlineOf({ type, task }: TaskNotification): string {
  if (type === "task.assigned") return `Assigned to ${task.assignee ?? "nobody"}`;
  return phaseAt(task.state, task.publication, task.reason !== null).words;
}
