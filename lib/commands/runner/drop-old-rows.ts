import { statesWithTurn } from "@/lib/domain/task/states";
import { database } from "@/lib/store/database";
import { dropOldRuns } from "@/lib/store/runs";

/** After its task has ended. */
const ACTIVITY_KEPT_MS = 90 * 86_400_000;

/** Cached runs, expired cards and old activity. Events and evidence are never dropped. */
export async function dropOldRows(now: number): Promise<void> {
  const db = await database();
  await dropOldRuns(now);
  await db.card.deleteMany({ where: { expiresAt: { lt: new Date(now) } } });
  const longEnded = { state: { in: statesWithTurn("final") }, stateSince: { lt: new Date(now - ACTIVITY_KEPT_MS) } };
  const old = new Set((await db.task.findMany({ where: longEnded, select: { id: true } })).map(({ id }) => id));
  // A task at a time, since every other write waits meanwhile.
  for (const { taskId } of await db.logChunk.groupBy({ by: ["taskId"] })) {
    if (old.has(taskId)) await db.logChunk.deleteMany({ where: { taskId } });
  }
}
