/** What the scripted agent does in each role. It is for tests and the sample: no model is involved. */
export type Script = { [R in Role]?: Turn[] } & {
  /** It keeps no session, so every resume finds that session gone. */
  forgetful?: boolean;
};

export type Role = "planner" | "coder" | "reviewer";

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
  | { pause: number }
  /** Until the turn is cancelled. */
  | { hang: true }
  | { exit: number; stderr?: string };

/** Paths are relative to the session's folder. A step that fails says the error, and the turn goes on. */
export type FileStep =
  { write: string; text: string } | { replace: string; from: string; to: string } | { remove: string };
