import type { RequestError } from "@agentclientprotocol/sdk";
import { Fault } from "@/lib/domain/reasons";
import { isContextFull, rateLimitWait } from "@/lib/domain/supervision/agent-errors";

export type Failure =
  | { kind: "exited"; code: number | null }
  | { kind: "error"; error: RequestError }
  | { kind: "silent"; minutes: number }
  | { kind: "unresponsive" };

const authRequired = -32000;

/** A denied host is named whatever the failure was: agents report one as anything from "Forbidden" to silence. */
export function agentFault(name: string, failure: Failure, deniedHosts: string[], stderr: string): Fault {
  if (failure.kind === "error" && isContextFull(wordsOf(failure.error))) {
    const message = `The context of the agent "${name}" is full, so asking again will not help; go on with a new session.`;
    return new Fault("agent.context_full", message, wordsOf(failure.error));
  }
  const fix =
    deniedHosts.length > 0
      ? `the sandbox denied it ${deniedHosts.join(", ")}, so if its model is there, add that to the agent's "allowHosts" in runner.json and retry`
      : usualFix(failure);
  const said = failure.kind === "error" ? [failure.error.message, JSON.stringify(failure.error.data)] : [];
  const detail = [...said, stderr.trim()].filter(Boolean).join("\n");
  return new Fault(`agent.${failure.kind}`, `The agent "${name}" ${cause(failure)}: ${fix}.`, detail || undefined);
}

export function wordsOf({ message, data }: RequestError): string {
  return `${message} ${JSON.stringify(data) ?? ""}`;
}

/** A login can be renewed, and a rate limit ends. */
export function passes(error: RequestError): boolean {
  return error.code === authRequired || rateLimitWait(wordsOf(error), Date.now()) !== null;
}

function cause(failure: Failure): string {
  switch (failure.kind) {
    case "exited":
      return failure.code === null
        ? "stopped before it answered"
        : `exited with code ${failure.code} before it answered`;
    case "error":
      return `reported an error (${firstWords(failure.error.message)})`;
    case "unresponsive":
      return "did not end its turn when it was told to, and was stopped";
    case "silent":
      return `was silent for ${failure.minutes} minutes and was stopped`;
  }
}

function usualFix(failure: Failure): string {
  return failure.kind === "error" && failure.error.code === authRequired
    ? `sign it in to its model's provider, or put a key in its "env" in runner.json, then retry`
    : "check its output and its settings in runner.json, then retry";
}

function firstWords(message: string): string {
  const words = message.trim().split(/\s+/, 41);
  return words.length > 40 ? `${words.slice(0, 40).join(" ")} ...` : words.join(" ");
}
