export type AgentRole = "planner" | "coder" | "reviewer" | "supervisor";

/** A piece of live output. Pieces of one `kind` that follow each other join up; `tool` and `prompt` stand alone. */
export interface Activity {
  kind: "prompt" | "message" | "thought" | "tool" | "output";
  text: string;
}

export interface ActivityEntry extends Activity {
  source: AgentRole | "build";
  at: string;
}
