import { z } from "zod";
import { hashOf } from "@/lib/domain/hash";
import { Fault, parseInput } from "@/lib/domain/reasons";
import type { Task } from "@/lib/domain/task/task";
import { type Transaction, transaction } from "@/lib/store/database";
import { loadTask } from "@/lib/store/tasks";

const KEPT_MS = 7 * 86_400_000;

export const requestKeySchema = z.string().regex(/^[ -~]{1,255}$/, "use 1 to 255 printable ASCII characters");

/** The same key with the same body gives the task that it first made, as that task is now. */
export async function onceForKey(
  { userId, key: given, body }: { userId: string; key: string; body: unknown },
  make: (tx: Transaction) => Promise<Task>,
): Promise<Task> {
  const key = parseInput(requestKeySchema, given, "Idempotency-Key");
  const bodySha = hashOf(body);
  return transaction(async (tx) => {
    await tx.requestKey.deleteMany({ where: { createdAt: { lt: new Date(Date.now() - KEPT_MS) } } });
    const earlier = await tx.requestKey.findUnique({ where: { userId_key: { userId, key } } });
    if (earlier?.bodySha === bodySha) return loadTask(tx, earlier.taskId);
    if (earlier) {
      const message = `This Idempotency-Key made ${earlier.taskId} from another request; use a new key for a new request.`;
      throw new Fault("conflict.idempotency", message);
    }
    const task = await make(tx);
    await tx.requestKey.create({ data: { userId, key, bodySha, taskId: task.id } });
    return task;
  });
}
