import type { SessionUsage } from "@/lib/domain/task/usage";
import { transaction } from "@/lib/store/database";
import { applyCommand } from "@/lib/store/tasks";

export async function recordUsage(taskId: string, sessionId: string, usage: SessionUsage): Promise<void> {
  await transaction((tx) => applyCommand(tx, taskId, { type: "account", sessionId, usage }));
}
