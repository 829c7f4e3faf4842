import { countSignature, requireSignature } from "@/lib/auth/passkeys/signatures";
import { decisionSchema } from "@/lib/domain/approvals/decision";
import { acceptanceChallenge, assertionSchema } from "@/lib/domain/approvals/passkey";
import { sha256 } from "@/lib/domain/hash";
import type { Caller } from "@/lib/domain/people";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { redactAll } from "@/lib/domain/secrets/redact";
import type { Task } from "@/lib/domain/task/task";
import { transaction } from "@/lib/store/database";
import { applyCommand } from "@/lib/store/tasks";
import { attachmentsOf } from "./attach-file";
import { requireBrowser } from "./require";
import { newTaskId } from "./task-id";

export const signedDecisionSchema = decisionSchema.extend({ passkey: assertionSchema.optional() });

/** `origin` is where the page was opened, to which a passkey is bound. */
export async function decideGate(by: Caller, taskId: string, body: unknown, origin: string): Promise<Task> {
  requireBrowser(by);
  const { nonce, attachments: attached, passkey: assertion, ...parsed } = parseInput(signedDecisionSchema, body);
  const { gate, diffSha, subjectSha } = parsed;
  const challenge = acceptanceChallenge({ taskId, diffSha, subjectSha }, nonce);
  const accepts = gate === "acceptance" && parsed.decision === "approve";
  const signature = accepts && assertion ? await requireSignature(by, assertion, challenge, origin) : undefined;
  // The signature joins after the redaction, which a chance match would let corrupt it.
  const input = { ...(await redactAll(parsed)), passkey: signature && { ...signature.proof, nonce } };
  return transaction(async (tx) => {
    const attachments = await attachmentsOf(tx, attached);
    // The task speaks first, since "someone else decided" explains more than "the card is spent". A throw undoes both.
    const task = await applyCommand(tx, taskId, { type: "decide", by, input, attachments, successorId: newTaskId() });
    const now = new Date();
    const card = { nonceHash: sha256(nonce), userId: by.id, taskId, gate, diffSha, subjectSha };
    const spent = await tx.card.updateMany({
      where: { ...card, usedAt: null, expiresAt: { gt: now } },
      data: { usedAt: now },
    });
    if (spent.count !== 1) {
      const message = "This card was used, has expired or is not yours; open the task again for a new one.";
      throw new Fault("conflict.card", message);
    }
    if (signature) await countSignature(tx, signature);
    return task;
  });
}
