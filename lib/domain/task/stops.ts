import { z } from "zod";
import { hasRole } from "../people";
import { needsRotation } from "../rotation/rotation";
import type { Of } from "./commands";
import { moved, type Outcome, staged, type TaskEvent } from "./events";
import type { Task } from "./task";
import { BROWSER_ONLY, named } from "./turns";

export const actionSchema = z.enum(["retry", "grant", "revise", "redo", "resume_review"]);
export type Action = z.infer<typeof actionSchema>;

/** The ways out of a stop, the likeliest first. Abort is always open too, and so is rotation where the coder stopped. */
export function actionsFor(task: Task): Action[] {
  const { state, stop, startTree, proposal, publication } = task;
  // A closed pull request may have been opened again.
  if (publication) return stop || publication.stage === "closed" ? ["retry"] : [];
  if (!stop) return [];
  const successors: Action[] = proposal ? ["revise", "redo"] : [];
  // A full context would only say so again, but a session that seemed lost may be back.
  if (needsRotation(task)) return stop.code === "agent.session_lost" ? ["retry", ...successors] : successors;
  if (state === "TEST_FAILED") return ["grant", "retry", ...successors];
  if (stop.from === "CHANGES_REQUESTED") return ["grant", ...successors];
  if (stop.from === "REVIEWING") return ["resume_review", "retry", "grant", ...successors];
  return startTree ? ["retry", "grant", ...successors] : ["retry", ...successors];
}

export function act(task: Task, { by, action, note, successorId }: Of<"act">): Outcome {
  if (by.via === "token") return BROWSER_ONLY;
  if (!hasRole(by, "approver")) return { code: "forbidden.role", message: "Only an approver can act on a stop." };
  const offered = actionsFor(task);
  if (!offered.includes(action)) {
    const hint = task.stop ? `choose one of ${offered.join(", ")}` : "it is not stopped";
    return { code: "conflict.state", message: `${action} does not apply to ${task.id}: ${hint}.` };
  }

  const from = task.stop?.from ?? task.state;
  const supersedes = action === "revise" || action === "redo";
  const reviews = action !== "grant" && from === "REVIEWING";
  const to = supersedes || !task.contract ? "planner" : reviews ? "reviewer" : "coder";
  const events: TaskEvent[] = [{ type: "acted", action, by: named(by) }];
  if (note) events.push({ type: "noted", note: { to, by: named(by), text: note } });

  if (task.publication)
    return [...events, staged(task.publication.stage === "publishing" ? "publishing" : "published")];
  if (supersedes) return [...events, { type: "superseded", successorId }, moved("SUPERSEDED")];
  if (action !== "grant") return [...events, moved(from)];
  // Refusals are not reset after `TEST_FAILED`, so a grant buys exactly one more attempt.
  if (from === "CODING") return [...events, moved("CODING")];
  const feedback = task.verdict && ({ kind: "review", verdict: task.verdict } as const);
  return [...events, { type: "round-opened", feedback, spendsRework: false }, moved("CODING")];
}
