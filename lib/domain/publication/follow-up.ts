import { z } from "zod";
import { hasRole } from "../people";
import type { Of } from "../task/commands";
import type { Outcome } from "../task/events";
import type { Task } from "../task/task";
import { named } from "../task/turns";
import { fenced, oneLine, textSchema } from "../text";
import type { PullRequest } from "./publication";

export const followUpSchema = z.strictObject({
  about: textSchema(200).describe("The ID of a failed check or of a comment, from the task's pull request."),
});

export function followUp({ id, publication }: Task, { by, about, taskId }: Of<"follow-up">): Outcome {
  if (!hasRole(by, "member")) return { code: "forbidden.role", message: "Only a member can request a follow-up." };
  if (!publication?.pullRequest || !feedbackOn(publication.pullRequest, about)) {
    return { code: "missing.feedback", message: `The pull request of ${id} has no such failed check or comment.` };
  }
  const earlier = publication.followUps[about];
  if (earlier) return { code: "conflict.decided", message: `${earlier} follows this up already.` };
  return [{ type: "followed-up", by: named(by), about, taskId }];
}

/** The request of the task that follows up a failed check or a comment. */
export function followUpRequest({ id, title, publication }: Task, about: string): string {
  const pullRequest = publication?.pullRequest;
  const feedback = pullRequest && feedbackOn(pullRequest, about);
  if (!feedback) throw new Error(`${id} has nothing to follow up as ${about}.`);
  const origin = `It is on ${pullRequest.name}, which holds ${id}: ${title}`;
  return [feedback.ask, origin, feedback.quote && fenced(feedback.quote)].filter(Boolean).join("\n\n");
}

function feedbackOn({ checks, comments }: PullRequest, about: string): { ask: string; quote: string } | undefined {
  const check = checks.find(({ id, result }) => id === about && result === "failed");
  if (check) return { ask: `Fix the failed check "${oneLine(check.name)}".`, quote: check.summary };
  const comment = comments.find(({ id }) => id === about);
  const place = comment?.place ? ` on ${oneLine(comment.place, 300)}` : "";
  return comment && { ask: `Address the comment by ${oneLine(comment.author)}${place}.`, quote: comment.text };
}
