import type { TaskSummary } from "@/lib/queries/task";

export const EXIT_HELP = `
Exit codes:
  0  done; for watch, the task is completed, and any pull request merged
  1  refused: bad input, no such task, or not allowed
  2  watch: the task has stopped, and needs an approver
  3  watch: the task was aborted, superseded or not merged
  4  watch --until person: it is a person's turn
  5  watch --timeout: the time ran out
  6  the server cannot be reached
  7  the token is missing, revoked or expired`;

export function exitOnFault(code: string): number {
  if (code === "setup.unreachable") return 6;
  return code.startsWith("auth.") ? 7 : 1;
}

export function exitOnState({ state, turn, publication }: TaskSummary, timedOut: boolean): number {
  if (timedOut) return 5;
  const arrived = publication ? publication.stage === "merged" : state === "COMPLETED";
  return arrived ? 0 : { stopped: 2, final: 3, person: 4, machine: 5 }[turn];
}
