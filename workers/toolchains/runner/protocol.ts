/** Sent to the runner as a line of JSON. */
export interface Command {
  argv: string[];
  env: Record<string, string>;
  /** A file in which the command leaves the ID of a daemon that should outlive it. */
  daemonFile?: string;
}

/** Sent back as lines of JSON. `code` comes last, when all that the command left behind has ended. */
export type Reply = { output: string } | { code: number };
