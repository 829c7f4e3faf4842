import { z } from "zod";
import { agentChoiceSchema } from "../agent-choice";
import { hasRole } from "../people";
import type { Of } from "../task/commands";
import { moved, type Outcome } from "../task/events";
import { turnOf } from "../task/states";
import type { Named, Session, Task } from "../task/task";
import { BROWSER_ONLY, named } from "../task/turns";

export const rotationSchema = z.strictObject({
  mode: z.enum(["audit", "execute", "recover"]),
  agent: agentChoiceSchema.optional(),
});
export type Mode = z.infer<typeof rotationSchema>["mode"];

/** What each step has done once it is recorded; `step` counts them. */
export const ROTATION_STEPS = [
  "Workspace frozen",
  "Checkpoint stored",
  "Audit passed",
  "Successor created",
  "Handoff sent",
  "Read-back verified",
  "Successor is the coder",
] as const;

/** A hand-over from one coder session to one successor. It grants no approval and carries none over. */
export interface Rotation {
  id: string;
  protocol: 1;
  by: Named;
  /** Who takes over; null for the predecessor's own agent. */
  agent: string | null;
  predecessor: Session;
  /** The predecessor cannot be asked for its checkpoint. */
  speechless: boolean;
  step: number;
  tree?: string;
  digest?: string;
  successor?: Session;
  /** What the successor has yet to get right, by field; null until it has answered. */
  wrong: string[] | null;
  readBack?: string;
}

export type Progress = Pick<Rotation, "step"> &
  Pick<Partial<Rotation>, "tree" | "digest" | "successor" | "wrong" | "readBack">;

export function unfinishedRotation({ rotation }: Task): Rotation | null {
  return rotation && rotation.step < ROTATION_STEPS.length ? rotation : null;
}

/** Rotation is the only way on from these, since the session cannot take another prompt. */
export function needsRotation({ stop }: Task): boolean {
  return stop?.from === "CODING" && ["agent.context_full", "agent.session_lost"].includes(stop.code);
}

/** A stopped rotation may be given up for a new one: its successor never became the coder. */
export function rotationModes(task: Task): Mode[] {
  if (!task.sessions.coder || turnOf(task.state) === "final") return [];
  const unfinished = unfinishedRotation(task);
  if (task.stop?.from === "CODING") return unfinished ? ["recover", "execute", "audit"] : ["execute", "audit"];
  return task.state === "CODING" && !unfinished ? ["execute", "audit"] : ["audit"];
}

export function rotate(task: Task, { by, mode, agent, id }: Of<"rotate">): Outcome {
  if (by.via === "token") return BROWSER_ONLY;
  if (!hasRole(by, "approver")) return { code: "forbidden.role", message: "Only an approver can rotate the coder." };
  const offered = rotationModes(task);
  const predecessor = task.sessions.coder;
  if (!predecessor || !offered.includes(mode)) {
    const hint = offered.length > 0 ? `choose ${offered.join(" or ")}` : "it has no coder session";
    return { code: "conflict.state", message: `${mode} does not apply to ${task.id} now: ${hint}.` };
  }
  if (mode === "audit") return [];
  if (mode === "recover") return [{ type: "rotation-resumed", by: named(by) }, moved("CODING")];
  const speechless = needsRotation(task) || Boolean(unfinishedRotation(task)?.speechless);
  const rotation: Rotation = {
    id,
    protocol: 1,
    by: named(by),
    agent: agent ?? null,
    predecessor,
    speechless,
    step: 0,
    wrong: null,
  };
  return [{ type: "rotation-began", rotation }, moved("CODING")];
}

/** Steps go in order, but a checkpoint that no longer fits may start again; the successor, once chosen, stays. */
export function advanceRotation(task: Task, { progress }: Of<"advance-rotation">): Outcome {
  const rotation = unfinishedRotation(task);
  const replaces = rotation?.successor && progress.successor && progress.successor.id !== rotation.successor.id;
  if (!rotation || replaces || progress.step > rotation.step + 1) {
    return { code: "conflict.state", message: `The rotation of ${task.id} is not at that step.` };
  }
  return [{ type: "rotation-advanced", progress }];
}
