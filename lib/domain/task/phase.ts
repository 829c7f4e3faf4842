import { STAGES, type Stage } from "../publication/publication";
import { STATES, type State, type Turn } from "./states";
import type { Task } from "./task";

export interface Phase {
  turn: Turn;
  words: string;
}

/** Whose turn a task is, and that in words. It is the state's, until a completed task has a publication to speak for it. */
export function phaseOf({ state, publication, stop }: Task): Phase {
  return phaseAt(state, publication?.stage, stop !== null);
}

export function phaseAt(state: State, stage: Stage | undefined, stopped: boolean): Phase {
  if (!stage) return STATES[state];
  if (!stopped) return STAGES[stage];
  return { turn: "stopped", words: stage === "published" ? "Could not follow the merge" : "Could not publish" };
}
