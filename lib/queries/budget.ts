import { settingsFor } from "@/lib/domain/contract/contract";
import { type Amounts, budgetSchema, dayOf, spentOn } from "@/lib/domain/supervision/budget";
import type { Task } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";
import { loadRepository, settingsOf } from "@/lib/store/repositories";

/** What the task and its repository's day have used, each with its limit. */
export async function budgetOf(task: Task): Promise<Record<"task" | "day", { spent: Amounts; limit: Amounts }>> {
  const db = await database();
  const settings = settingsOf(await loadRepository(db, { id: task.repository.id }));
  const budget = settings ? settingsFor(task, settings).budget : budgetSchema.parse({});
  const repositoryId_day = { repositoryId: task.repository.id, day: dayOf(new Date().toISOString()) };
  const today = await db.spending.findUnique({ where: { repositoryId_day } });
  const granted = Object.entries(budget.task).map(([name, amount]) => [name, amount * task.budgets]);
  return {
    task: { spent: spentOn(Object.values(task.usage)), limit: Object.fromEntries(granted) },
    day: { spent: today ?? spentOn([]), limit: budget.day },
  };
}
