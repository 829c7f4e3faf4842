import type { z } from "zod";

type Family =
  | "scope"
  | "secret"
  | "red"
  | "green"
  | "tests"
  | "baseline"
  | "review"
  | "evidence"
  | "agent"
  | "budget"
  | "landing"
  | "setup"
  | "limit";

/** Families that refuse a caller, and never stop a task. */
type CallerFamily = "input" | "auth" | "forbidden" | "missing" | "conflict";

export type Code = `${Family | CallerFamily}.${string}`;

/** `message` tells a person what happened and, where they can fix it, how. */
export interface Reason {
  code: Code;
  message: string;
}

/** A reason why work was not good enough. `next` tells the agent what to do about it. */
export interface Refusal extends Reason {
  next: string;
}

export function refusal(code: Code, message: string, next: string): Refusal {
  return { code, message, next };
}

/** The one error that we throw on purpose. Its message is fit to show as it is. */
export class Fault extends Error implements Reason {
  override readonly name = "Fault";

  constructor(
    readonly code: Code,
    message: string,
    /** Longer text that backs the message, such as a program's stderr. */
    readonly detail?: string,
  ) {
    super(message);
  }
}

/** By name, because the web process holds this module once for each bundle. */
export function isFault(error: unknown): error is Fault {
  return error instanceof Error && error.name === "Fault";
}

export function describeIssues(error: z.ZodError): string[] {
  return error.issues.map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
}

/** Parses outside input, naming each field that is wrong. `what` names a file, where there is one. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown, what?: string): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const issues = describeIssues(parsed.error).join("; ");
  throw new Fault("input.invalid", what ? `${what} is not valid: ${issues}` : issues);
}
