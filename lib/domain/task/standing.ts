import type { Task } from "./task";

/** What a task is to those that depend on it. */
export type Standing = "open" | "landed" | "abandoned";

export function standingOf({ state }: Task): Standing {
  if (state === "ABORTED") return "abandoned";
  return state === "COMPLETED" ? "landed" : "open";
}
