import { z } from "zod";
import { commentSchema } from "@/lib/domain/approvals/decision";
import type { Caller } from "@/lib/domain/people";
import { parseInput } from "@/lib/domain/reasons";
import { redactAll } from "@/lib/domain/secrets/redact";
import { actionSchema } from "@/lib/domain/task/stops";
import type { Task } from "@/lib/domain/task/task";
import { transaction } from "@/lib/store/database";
import { applyCommand } from "@/lib/store/tasks";
import { requireBrowser } from "./require";
import { newTaskId } from "./task-id";

export const actionBodySchema = z.object({ action: actionSchema, note: commentSchema });

export async function takeAction(by: Caller, taskId: string, body: unknown): Promise<Task> {
  requireBrowser(by);
  const input = await redactAll(parseInput(actionBodySchema, body));
  return transaction((tx) => applyCommand(tx, taskId, { type: "act", by, ...input, successorId: newTaskId() }));
}
