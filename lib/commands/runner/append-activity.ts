import type { ActivityEntry } from "@/lib/domain/activity";
import { transaction } from "@/lib/store/database";

export async function appendActivity(taskId: string, entries: ActivityEntry[]): Promise<void> {
  await transaction((tx) =>
    tx.logChunk.create({ data: { taskId, entries: JSON.stringify(entries) }, select: { id: true } }),
  );
}
