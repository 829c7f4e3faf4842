import { z } from "zod";
import type { Caller } from "@/lib/domain/people";
import { parseInput } from "@/lib/domain/reasons";
import { redact } from "@/lib/domain/secrets/redact";
import { attachmentIdsSchema } from "@/lib/domain/task/notes";
import type { Task } from "@/lib/domain/task/task";
import { textSchema } from "@/lib/domain/text";
import { transaction } from "@/lib/store/database";
import { applyCommand } from "@/lib/store/tasks";
import { attachmentsOf } from "./attach-file";

export const answerSchema = z.object({
  answer: textSchema(20_000, "the answer is empty"),
  attachments: attachmentIdsSchema,
});

export async function answerQuestions(by: Caller, taskId: string, body: unknown): Promise<Task> {
  const input = parseInput(answerSchema, body);
  const text = await redact(input.answer);
  return transaction(async (tx) =>
    applyCommand(tx, taskId, { type: "answer", by, text, attachments: await attachmentsOf(tx, input.attachments) }),
  );
}
