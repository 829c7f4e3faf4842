import { z } from "zod";
import type { Reason } from "../reasons";
import { bullets, count, oneLine } from "../text";

const STALLED_CHECKS = 3;

/** What the runner itself has seen. What the coder says is not among it. */
export interface Facts {
  tree: string;
  /** Why the workspace could not be looked at, such as a nested repository in it. */
  obstacle: string | null;
  changedFiles: number;
  /** Null when the contract asks for no RED. */
  redRecorded: boolean | null;
  /** One for each different build result so far: the same failure again adds none. */
  distinctResults: number;
}

export interface Check {
  at: string;
  done: string[];
  notDone: string[];
  decision: "continue" | "failed" | "accepted";
  /** Why it failed. */
  failure: Reason | null;
  nextAction: string;
  /** What the coder was told, if it was. */
  correction: string | null;
}

const statements = z.array(z.string().max(1000)).max(50);

/** What a supervisor agent makes of the work so far. */
export const judgementSchema = z.object({
  done: statements.describe("Criteria that the work meets so far."),
  notDone: statements.describe("Criteria that it does not meet yet."),
  failedCondition: z
    .string()
    .max(2000)
    .optional()
    .describe("Only if one of the brief's failure conditions holds: which, and why."),
  correction: z.string().max(2000).optional().describe("What the coder should do next, in a sentence or two."),
});
export type Judgement = z.infer<typeof judgementSchema>;

/** Two sources count: files that the workspace has not held before, and a build result that is new. */
export function madeProgress(facts: Facts, seenTrees: ReadonlySet<string>, resultsBefore: number): boolean {
  return !seenTrees.has(facts.tree) || facts.distinctResults > resultsBefore;
}

interface Observation {
  facts: Facts;
  /** How many checks in a row, this one included, found no progress. */
  stalled: number;
  turnEnded: boolean;
  judgement: Judgement | null;
  /** A spent budget. */
  failure?: Reason;
}

/** A coder that is working and getting somewhere is left alone. */
export function checkOf({ facts, stalled, turnEnded, judgement, failure: given }: Observation, at: string): Check {
  const needsRed = facts.redRecorded === false;
  const done = [
    ...(facts.changedFiles > 0 ? [`${count(facts.changedFiles, "file")} changed.`] : []),
    ...(facts.redRecorded ? ["RED is recorded."] : []),
    ...(judgement?.done ?? []),
  ];
  const notDone = [
    ...(facts.obstacle ? [facts.obstacle] : []),
    ...(needsRed ? ["RED is not recorded."] : []),
    "No submission has been accepted.",
    ...(judgement?.notDone ?? []),
  ];
  const failure = given ?? failureOf(stalled, notDone, judgement);
  if (failure) {
    const nextAction = "A person retries, rotates, revises or aborts the task.";
    return { at, done, notDone, decision: "failed", failure, nextAction, correction: null };
  }
  const usual = needsRed
    ? "Write the failing test and call record_red; then make the change and call submit_work."
    : "Finish the work and call submit_work.";
  const nextAction = judgement?.correction?.trim() || usual;
  const why = turnEnded
    ? "Your turn ended, but the task is not finished, and saying so does not finish it."
    : "Your turn was interrupted, because neither your files nor a build result have changed for a while.";
  const correction =
    turnEnded || stalled > 0
      ? `${why}\n\n${bullets(notDone)}\n\n${nextAction} If you cannot, call report_blocked.`
      : null;
  return { at, done, notDone, decision: "continue", failure, nextAction, correction };
}

function failureOf(stalled: number, notDone: string[], judgement: Judgement | null): Reason | null {
  const condition = judgement?.failedCondition?.trim();
  if (condition)
    return {
      code: "agent.failure_condition",
      message: `The supervisor found a failure condition: ${oneLine(condition, 400)}`,
    };
  if (stalled < STALLED_CHECKS) return null;
  const missing = oneLine(notDone.join(" "), 400);
  return {
    code: "agent.no_progress",
    message: `The coder made no progress in ${stalled} checks, though corrected. ${missing}`,
  };
}

export function acceptedCheck(at: string): Check {
  const done = ["The proof and the blind review have passed."];
  return {
    at,
    done,
    notDone: [],
    decision: "accepted",
    failure: null,
    nextAction: "A person accepts the result.",
    correction: null,
  };
}

/** A check's entry in `supervision.md`. */
export function renderCheck({ at, done, notDone, decision, failure, nextAction }: Check): string {
  return [
    `## ${decision === "continue" ? "Check" : "Final report"} at ${at}`,
    `**Done**\n\n${bullets(done)}`,
    `**Not done**\n\n${bullets(notDone)}`,
    `**Decision**: ${decision}${failure ? `. ${failure.message}` : ""}`,
    `**Next action**: ${nextAction}\n\n`,
  ].join("\n\n");
}
