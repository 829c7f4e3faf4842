import type { UsageUpdate } from "@agentclientprotocol/sdk";

/** What the scripted agent does in each role. It is for tests and the sample: no model is involved. */
export type Script = { [R in Role]?: Turn[] } & {
  /** It keeps no session, so every resume finds that session gone. */
  forgetful?: boolean;
};

/** In a rotation, a coder's session is the `predecessor` or the `successor` for a while. */
export type Role = "planner" | "coder" | "reviewer" | "supervisor" | "predecessor" | "successor";

/** A prompt plays the first turn that matches it and that the session has not played yet. With none, it ends empty. */
export interface Turn {
  /** Text that the prompt must contain. */
  when?: string;
  /** It may be played again. */
  repeat?: boolean;
  steps: Step[];
}

export type Step =
  | { say: string }
  | FileStep
  /** Runs with `sh -c`, then says `exit CODE` and the output. */
  | { shell: string }
  /** Says `TOOL: ANSWER`. A `running` answer is first followed with `wait_for_result`, unless `wait` is false.
   * With `quiet`, an `ok` answer is not said. */
  | { call: string; input?: unknown; wait?: boolean; quiet?: boolean }
  /** Says this many numbered lines a second, until the turn is cancelled. */
  | { flood: number }
  | { pause: number }
  /** Until the turn is cancelled or, when `deaf`, for ever. */
  | { hang: true | "deaf" }
  /** Calls `acknowledge_handoff` with the handoff that its prompts gave it, and these fields in place of theirs. */
  | { acknowledge: object }
  | { usage: UsageUpdate }
  /** Answers the prompt with this error. */
  | { fail: string }
  | { exit: number; stderr?: string };

/** Paths are relative to the session's folder. A step that fails says the error, and the turn goes on. */
export type FileStep =
  { write: string; text: string } | { replace: string; from: string; to: string } | { remove: string };
