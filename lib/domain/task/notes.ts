import { z } from "zod";
import type { AgentRole } from "../activity";
import type { ImageType } from "../images";
import { hasRole } from "../people";
import { textSchema } from "../text";
import type { Of } from "./commands";
import { moved, type Outcome, type TaskEvent } from "./events";
import { phaseOf } from "./phase";
import type { Named, Task } from "./task";
import { BROWSER_ONLY, named, wrongState } from "./turns";

const MOST_NOTES = 500;

/** An image or a log file that a person uploaded. */
export interface Attachment {
  id: string;
  name: string;
  type: ImageType | "text/plain";
  size: number;
  sha: string;
}

export const attachmentIdsSchema = z.array(z.uuid()).max(10, "attach at most 10 files").default([]);

export const lineCommentSchema = z.object({
  path: textSchema(1000),
  side: z.enum(["before", "after"]),
  line: z.int().min(1),
  text: textSchema(5000),
});
export type LineComment = z.infer<typeof lineCommentSchema>;

export const stanceSchema = z.enum(["agree", "dispute"]);

/** Something that a person wrote. Agents read it when they next have the turn. */
export interface Note {
  to: AgentRole | "everyone";
  by: Named;
  text: string;
  /** The planner's questions that it answers. */
  questions?: string[];
  lines?: LineComment[];
  attachments?: Attachment[];
  /** The finding that it is about, and whether the person takes a side. */
  finding?: { id: string; stance?: z.infer<typeof stanceSchema> };
  round: number;
  at: string;
}

export function answer(task: Task, { by, text, attachments }: Of<"answer">): Outcome {
  if (!hasRole(by, "member")) return { code: "forbidden.role", message: "Only a member can answer questions." };
  if (task.state !== "NEEDS_INPUT") return wrongState(task);
  const note = { to: "planner", by: named(by), text, attachments, questions: task.questions } as const;
  return [{ type: "noted", note }, moved("PLANNING")];
}

/** A comment decides nothing, whatever it says. Only a dispute moves the task: to a fresh review that sees it. */
export function comment(task: Task, { by, text, attachments, finding, to }: Of<"comment">): Outcome {
  const disputes = finding?.stance === "dispute";
  if (disputes && by.via === "token") return BROWSER_ONLY;
  if (!hasRole(by, disputes ? "approver" : "member")) {
    return {
      code: "forbidden.role",
      message: disputes ? "Only an approver can dispute." : "Only a member can comment.",
    };
  }
  if (finding && !task.findings.some(({ id }) => id === finding.id)) {
    return { code: "missing.finding", message: `${task.id} has no finding ${finding.id}.` };
  }
  if (!text && finding?.stance !== "agree") return { code: "input.invalid", message: "The comment is empty." };
  if (task.notes.length >= MOST_NOTES) {
    return { code: "limit.comments", message: `A task holds at most ${MOST_NOTES} comments.` };
  }
  const noted: TaskEvent = { type: "noted", note: { to: to ?? "everyone", by: named(by), text, attachments, finding } };
  return disputes && disputeReopensReview(task) ? [noted, moved("REVIEWING")] : [noted];
}

/** True while a verdict is what the task rests on. At other times the next review, if there is one, sees the dispute. */
export function disputeReopensReview({ state, verdict, sealed, feedback }: Task): boolean {
  return sealed !== null && verdict !== null && !feedback && (state === "AWAITING_HUMAN" || state === "NEEDS_HUMAN");
}

export function assign(task: Task, { by, to }: Of<"assign">): Outcome {
  if (!hasRole(by, "member")) return { code: "forbidden.role", message: "Only a member can assign a task." };
  if (to && !hasRole(to, "member")) {
    return { code: "input.invalid", message: `${to.name} is a viewer, and could do nothing about it.` };
  }
  return phaseOf(task).turn === "final" ? wrongState(task) : [{ type: "assigned", by: named(by), to: to && named(to) }];
}
