import type { Stage } from "../publication/publication";
import type { Reason } from "../reasons";
import type { State } from "../task/states";

export interface TaskNotification {
  type: "task.waiting" | "task.assigned" | "task.stopped" | "task.ended";
  at: string;
  task: {
    id: string;
    title: string;
    repository: string;
    state: State;
    assignee: string | null;
    reason: Reason | null;
    publication?: Stage;
  };
  /** The names of those whose turn it is. */
  waitingFor: string[];
  /** Why this person is told. A channel's copy has none. */
  why?: string;
}

export type Notification = TaskNotification | { type: "test"; at: string };

type Way = "browser" | "email" | "channel";

/** The way, and the ID of the user or channel. */
export type Recipient = `${Way}:${string}`;

export function splitRecipient(recipient: string): [Way, string] {
  const colon = recipient.indexOf(":");
  return [recipient.slice(0, colon) as Way, recipient.slice(colon + 1)];
}
