import type { Reason } from "../reasons";
import { bullets, count } from "../text";

const STALLED_CHECKS = 3;
const MOST_TURNS = 30;

/** What the runner itself has seen. What the coder says is not among it. */
export interface Facts {
  tree: string;
  changedFiles: number;
  /** Null when the contract asks for no RED. */
  redRecorded: boolean | null;
  /** One for each different build result so far: the same failure again adds none. */
  distinctResults: number;
}

export interface Check {
  facts: Facts;
  done: string[];
  notDone: string[];
  /** How many checks in a row, this one included, found no progress. */
  stalled: number;
  nextAction: string;
  failure: Reason | null;
}

/** Runs when a turn ends with no accepted submission. `startTree` is the workspace before the first turn. */
export function checkProgress(facts: Facts, startTree: string, earlier: readonly Check[]): Check {
  const seen = [startTree, ...earlier.map((check) => check.facts.tree)];
  const last = earlier.at(-1);
  const progressed = !seen.includes(facts.tree) || facts.distinctResults > (last?.facts.distinctResults ?? 0);
  const stalled = progressed ? 0 : (last?.stalled ?? 0) + 1;
  const needsRed = facts.redRecorded === false;
  const done = [
    ...(facts.changedFiles > 0 ? [`${count(facts.changedFiles, "file")} changed.`] : []),
    ...(facts.redRecorded ? ["RED is recorded."] : []),
  ];
  const notDone = [...(needsRed ? ["RED is not recorded."] : []), "No submission has been accepted."];
  const nextAction = needsRed
    ? "Write the failing test and call record_red; then make the change and call submit_work."
    : "Finish the work and call submit_work.";
  return { facts, done, notDone, stalled, nextAction, failure: failureOf(stalled, earlier.length + 1, notDone) };
}

function failureOf(stalled: number, turns: number, notDone: string[]): Reason | null {
  const missing = notDone.join(" ");
  if (stalled >= STALLED_CHECKS) {
    return {
      code: "agent.no_progress",
      message: `The coder made no progress in ${stalled} turns, though corrected. ${missing}`,
    };
  }
  return turns >= MOST_TURNS
    ? { code: "budget.turns", message: `The coder used its ${turns} turns. ${missing}` }
    : null;
}

export function renderCheck({ done, notDone, failure, nextAction }: Check, at: string): string {
  return [
    `## Check at ${at}`,
    `**Done**\n\n${bullets(done)}`,
    `**Not done**\n\n${bullets(notDone)}`,
    `**Decision**: ${failure ? `failed. ${failure.message}` : "continue"}`,
    `**Next action**: ${failure ? "A person retries, revises or aborts the task." : nextAction}\n\n`,
  ].join("\n\n");
}
