import { z } from "zod";
import type { Caller } from "@/lib/domain/people";
import { parseInput } from "@/lib/domain/reasons";
import { redact } from "@/lib/domain/secrets/redact";
import type { Task } from "@/lib/domain/task/task";
import { textSchema } from "@/lib/domain/text";
import { transaction } from "@/lib/store/database";
import { applyCommand } from "@/lib/store/tasks";

const answerSchema = z.object({ answer: textSchema(20_000, "the answer is empty") });

export async function answerQuestions(by: Caller, taskId: string, body: unknown): Promise<Task> {
  const text = await redact(parseInput(answerSchema, body).answer);
  return transaction((tx) => applyCommand(tx, taskId, { type: "answer", by, text }));
}
