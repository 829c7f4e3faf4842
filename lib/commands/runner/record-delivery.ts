import { KEPT_DAYS, SEND_LIMIT_MS } from "@/lib/domain/notifications/retries";
import { database, transaction } from "@/lib/store/database";

interface Result {
  attempts: number;
  dueAt: Date | null;
  lastError: string | null;
}

/**
 * False if another runner was quicker. If the result is never recorded, as when the worker is killed, it is sent again
 * after the time limit.
 */
export async function beginAttempt({ id, dueAt }: { id: string; dueAt: Date }): Promise<boolean> {
  const data = { dueAt: new Date(Date.now() + SEND_LIMIT_MS) };
  return (await transaction((tx) => tx.delivery.updateMany({ where: { id, dueAt }, data }))).count > 0;
}

export async function endAttempt(id: string, result: Result): Promise<void> {
  await transaction((tx) => tx.delivery.updateMany({ where: { id }, data: result }));
}

export async function dropDelivery(id: string): Promise<void> {
  await (await database()).delivery.deleteMany({ where: { id } });
}

/** Those that were never sent go too: after so long they are no news. */
export async function pruneDeliveries(): Promise<void> {
  const oldest = new Date(Date.now() - KEPT_DAYS * 86_400_000);
  await (await database()).delivery.deleteMany({ where: { createdAt: { lt: oldest } } });
}
