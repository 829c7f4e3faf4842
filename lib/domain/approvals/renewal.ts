import type { Task } from "../task/task";
import type { Decision } from "./decision";

/** The last acceptance of an earlier diff, by anyone or by one person. */
export function lapsedAcceptance({ decisions, sealed }: Task, personId?: string): Decision | undefined {
  return decisions.findLast(
    ({ gate, decision, diffSha, by }) =>
      gate === "acceptance" && decision === "approve" && diffSha !== sealed?.diffSha && by.id === (personId ?? by.id),
  );
}
