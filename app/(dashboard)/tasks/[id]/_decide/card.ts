import { ApiError, api } from "@/app/_client/api";
import { signWithPasskey } from "@/app/_client/passkey";
import type { PasskeyRequest } from "@/lib/auth/passkeys/requests";
import type { Card } from "@/lib/commands/people/issue-card";
import type { DecisionTerms } from "@/lib/domain/approvals/decision";
import type { Assertion } from "@/lib/domain/approvals/passkey";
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
  // A passkey signs a new card, so that nobody is prompted twice.
  const { nonce, passkey: asked } = held && !held.passkey ? held : await takeCard(subject);
  const passkey = asked && choice.decision === "approve" ? await sign(asked) : undefined;
  try {
    return await api("POST", `/tasks/${taskId}/decisions`, { gate, diffSha, subjectSha, nonce, passkey, ...choice });
  } catch (error) {
    if (held && error instanceof ApiError && error.code === "conflict.card") return decideOn(subject, choice);
    throw error;
  }
}

function sign(asked: PasskeyRequest): Promise<Assertion> {
  if ("obstacle" in asked) throw new ApiError("forbidden.passkey", asked.obstacle);
  return signWithPasskey(asked.options);
}
