import { z } from "zod";
import { answerSchema } from "@/lib/commands/people/answer-questions";
import { assigneeSchema } from "@/lib/commands/people/assign-task";
import { commentBodySchema } from "@/lib/commands/people/comment";
import { requestKeySchema } from "@/lib/commands/people/request-key";
import { actionBodySchema } from "@/lib/commands/people/take-action";
import { decisionSchema } from "@/lib/domain/approvals/decision";
import { followUpSchema } from "@/lib/domain/publication/follow-up";
import { rotationSchema } from "@/lib/domain/rotation/rotation";
import { scheduleSchema } from "@/lib/domain/schedule/schedule";
import { requestSchema } from "@/lib/domain/task/request";
import { filterSchema } from "@/lib/queries/list-tasks";
import type { Operations } from "../operation";

const member = { role: "member", answer: "Task" } as const;
const approver = { role: "approver", browser: true, answer: "Task" } as const;

export const TASKS: Operations = {
  "POST /tasks": {
    ...member,
    summary: "Request a task",
    description: "For seven days, the same Idempotency-Key and body give the task that they first made.",
    headers: z.object({ "Idempotency-Key": requestKeySchema.optional() }),
    body: requestSchema,
    status: 201,
  },
  "GET /tasks": {
    summary: "List tasks",
    description: "Newest first, 50 at a time. Every word of q must be in the ID, the title or the request's start.",
    query: filterSchema,
    answer: "TaskList",
  },
  "GET /tasks/{id}": { summary: "Read a task", answer: "TaskInFull" },
  "POST /tasks/{id}/answers": { ...member, summary: "Answer the planner's questions", body: answerSchema },
  "POST /tasks/{id}/comments": {
    ...member,
    summary: "Comment, or write to the coder",
    description: "A comment decides nothing. To dispute a finding takes an approver's session.",
    body: commentBodySchema,
  },
  "PUT /tasks/{id}/assignee": { ...member, summary: "Assign a task, by e-mail address", body: assigneeSchema },
  "PATCH /tasks/{id}/schedule": { ...member, summary: "Change when a task runs", body: scheduleSchema.partial() },
  "POST /tasks/{id}/follow-ups": {
    ...member,
    summary: "Make a task of a pull request's failed check or comment",
    body: followUpSchema,
    status: 201,
  },
  "POST /attachments": {
    ...member,
    summary: "Upload an image or a log",
    description: "The body is the file. Name its ID in the attachments of a request, an answer or a comment.",
    query: z.object({ name: z.string().optional() }),
    body: "application/octet-stream",
    status: 201,
    answer: "Attachment",
  },
  "GET /attachments/{id}": { summary: "Download an attachment", answer: ["text/plain", "image/*"] },
  "GET /tasks/{id}/next": { summary: "Find the next task that waits for you", answer: "NextItem" },
};

export const DECISIONS: Operations = {
  "POST /tasks/{id}/cards": {
    ...approver,
    summary: "Get the card for a gate",
    description: "A requester may also abort.",
    body: decisionSchema.pick({ gate: true }),
    answer: "Card",
  },
  "POST /tasks/{id}/decisions": {
    ...approver,
    summary: "Decide on a card",
    description: "A stale hash, or a nonce that is used, expired or another's, gets 409.",
    body: decisionSchema,
  },
  "POST /tasks/{id}/actions": { ...approver, summary: "Go on from a stop", body: actionBodySchema },
  "POST /tasks/{id}/rotations": { ...approver, summary: "Rotate the coder", body: rotationSchema, status: 202 },
};
