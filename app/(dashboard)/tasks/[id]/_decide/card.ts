import { ApiError, api } from "@/app/_client/api";
import type { Card } from "@/lib/commands/people/issue-card";
import type { DecisionTerms } from "@/lib/domain/approvals/decision";
import type { TaskSummary } from "@/lib/queries/task";
import type { Subject } from "./subject";

export type Choice = Pick<DecisionTerms, "decision" | "comment" | "lineComments" | "waiveRed" | "waivers"> & {
  attachments?: string[];
};

/** A card is for the task as it is now, so it is used only if that is what is on screen. */
export async function takeCard({ taskId, gate, diffSha, subjectSha }: Subject): Promise<Card> {
  const card = await api<Card>("POST", `/tasks/${taskId}/cards`, { gate });
  if (card.diffSha === diffSha && card.subjectSha === subjectSha) return card;
  throw new ApiError("conflict.stale", "The task has changed since this page was shown; read it again.");
}

/** A card that has expired meanwhile is replaced without a word, since its content is the same. */
export async function decideOn(subject: Subject, choice: Choice, held?: Card): Promise<TaskSummary> {
  const { taskId, gate, diffSha, subjectSha } = subject;
  const { nonce } = held ?? (await takeCard(subject));
  try {
    return await api("POST", `/tasks/${taskId}/decisions`, { gate, diffSha, subjectSha, nonce, ...choice });
  } catch (error) {
    if (held && error instanceof ApiError && error.code === "conflict.card") return decideOn(subject, choice);
    throw error;
  }
}
