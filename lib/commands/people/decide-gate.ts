import { decisionSchema } from "@/lib/domain/approvals/decision";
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

export async function decideGate(by: Caller, taskId: string, body: unknown): Promise<Task> {
  requireBrowser(by);
  const { nonce, attachments: attached, ...parsed } = parseInput(decisionSchema, body);
  const input = await redactAll(parsed);
  const { gate, diffSha, subjectSha } = input;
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
    if (spent.count === 1) return task;
    throw new Fault(
      "conflict.card",
      "This card was used, has expired or is not yours; open the task again for a new one.",
    );
  });
}
