import { STAGES } from "../publication/publication";
import type { Task } from "./task";

/** What a task is to those that depend on it. */
export type Standing = "open" | "landed" | "abandoned";

/** A commit on its task's branch is in nobody's base until it is merged. */
export function standingOf({ state, publication }: Task): Standing {
  if (state === "ABORTED") return "abandoned";
  if (state !== "COMPLETED") return "open";
  if (!publication || publication.stage === "merged") return "landed";
  return STAGES[publication.stage].turn === "final" ? "abandoned" : "open";
}
