import { randomUUID } from "node:crypto";
import type { Caller } from "@/lib/domain/people";
import { parseInput } from "@/lib/domain/reasons";
import { rotationSchema } from "@/lib/domain/rotation/rotation";
import type { Task } from "@/lib/domain/task/task";
import { transaction } from "@/lib/store/database";
import { enqueue } from "@/lib/store/jobs";
import { applyCommand } from "@/lib/store/tasks";
import { requireBrowser } from "./require";

export async function rotateCoder(by: Caller, taskId: string, body: unknown): Promise<Task> {
  requireBrowser(by);
  const { mode, agent } = parseInput(rotationSchema, body);
  return transaction(async (tx) => {
    const task = await applyCommand(tx, taskId, { type: "rotate", by, mode, agent, id: randomUUID() });
    if (mode === "audit") await enqueue(tx, { kind: "audit", taskId, agent });
    return task;
  });
}
