import { z } from "zod";
import { commentSchema } from "@/lib/domain/approvals/decision";
import type { Caller } from "@/lib/domain/people";
import { parseInput } from "@/lib/domain/reasons";
import { redact } from "@/lib/domain/secrets/redact";
import { attachmentIdsSchema, stanceSchema } from "@/lib/domain/task/notes";
import type { Task } from "@/lib/domain/task/task";
import { transaction } from "@/lib/store/database";
import { applyCommand } from "@/lib/store/tasks";
import { attachmentsOf } from "./attach-file";

export const commentBodySchema = z.strictObject({
  text: commentSchema,
  /** A note to the coder interrupts its turn. Any other waits until an agent next has one. */
  to: z.literal("coder").optional(),
  attachments: attachmentIdsSchema,
  finding: z.strictObject({ id: z.string().max(40), stance: stanceSchema.optional() }).optional(),
});

export async function comment(by: Caller, taskId: string, body: unknown): Promise<Task> {
  const { finding, to, ...input } = parseInput(commentBodySchema, body);
  const text = await redact(input.text ?? "");
  return transaction(async (tx) => {
    const attachments = await attachmentsOf(tx, input.attachments);
    return applyCommand(tx, taskId, { type: "comment", by, text, attachments, finding, to });
  });
}
