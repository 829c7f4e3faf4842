export type Turn = "person" | "machine" | "stopped" | "final";

/** Whose turn each state is, and the state in words. */
export const STATES = {
  PLANNING: { turn: "machine", words: "Planning" },
  NEEDS_INPUT: { turn: "person", words: "Waiting for answers" },
  PROPOSAL_REVIEW: { turn: "person", words: "Waiting for proposal approval" },
  DRAFTING: { turn: "machine", words: "Writing the plan" },
  CONTRACT_REVIEW: { turn: "person", words: "Waiting for contract approval" },
  PENDING: { turn: "machine", words: "Queued" },
  PREPARING: { turn: "machine", words: "Checking the base commit" },
  CODING: { turn: "machine", words: "Coding" },
  READY_FOR_REVIEW: { turn: "machine", words: "Checking the receipt" },
  REVIEWING: { turn: "machine", words: "In blind review" },
  CHANGES_REQUESTED: { turn: "machine", words: "Sent back to the coder" },
  AWAITING_HUMAN: { turn: "person", words: "Waiting for acceptance" },
  INTEGRATING: { turn: "machine", words: "Landing" },
  BLOCKED: { turn: "stopped", words: "Blocked" },
  TEST_FAILED: { turn: "stopped", words: "Proof failed" },
  NEEDS_HUMAN: { turn: "stopped", words: "Needs your judgement" },
  INTEGRATION_BLOCKED: { turn: "stopped", words: "Could not land" },
  COMPLETED: { turn: "final", words: "Completed" },
  ABORTED: { turn: "final", words: "Aborted" },
  SUPERSEDED: { turn: "final", words: "Superseded" },
} as const satisfies Record<string, { turn: Turn; words: string }>;

export type State = keyof typeof STATES;
export const STATE_NAMES = Object.keys(STATES) as State[];

export function turnOf(state: State): Turn {
  return STATES[state].turn;
}

export function statesWithTurn(turn: Turn): State[] {
  return STATE_NAMES.filter((state) => turnOf(state) === turn);
}

/** The runner also has work while a proposal is read (the baseline), and when a task has ended (cleaning up). */
export function needsRunner(state: State): boolean {
  return state === "PROPOSAL_REVIEW" || turnOf(state) === "machine" || turnOf(state) === "final";
}
