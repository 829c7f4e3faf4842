import { type Amounts, dayOf, spentOn } from "@/lib/domain/supervision/budget";
import type { Task } from "@/lib/domain/task/task";
import type { SessionUsage } from "@/lib/domain/task/usage";
import { transaction } from "@/lib/store/database";
import { applyCommand, loadTask } from "@/lib/store/tasks";

/** Adds to the task's usage and to its repository's day. Gives both as they are now. */
export function recordUsage(
  taskId: string,
  sessionId: string,
  usage: SessionUsage,
): Promise<{ task: Task; today: Amounts }> {
  return transaction(async (tx) => {
    const before = spentOn(Object.values((await loadTask(tx, taskId)).usage));
    const task = await applyCommand(tx, taskId, { type: "account", sessionId, usage });
    const after = spentOn(Object.values(task.usage));
    const key = { repositoryId: task.repository.id, day: dayOf(new Date().toISOString()) };
    const where = { repositoryId_day: key };
    const earlier = await tx.spending.findUnique({ where });
    const total = (name: keyof Amounts): number => (earlier?.[name] ?? 0) + after[name] - before[name];
    const today = { minutes: total("minutes"), turns: total("turns"), tokens: total("tokens"), cost: total("cost") };
    await tx.spending.upsert({ where, create: { ...key, ...today }, update: today });
    return { task, today };
  });
}
