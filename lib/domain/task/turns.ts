import type { Person } from "../people";
import type { Reason } from "../reasons";
import { phaseOf } from "./phase";
import type { Named, Task } from "./task";

export function wrongState(task: Task): Reason {
  return { code: "conflict.state", message: `${task.id} has moved on, and is now: ${phaseOf(task).words}.` };
}

export function named({ id, name, email }: Person): Named {
  return { id, name, email };
}

export const BROWSER_ONLY: Reason = {
  code: "forbidden.token",
  message: "A token cannot decide anything; sign in and use the browser.",
};
