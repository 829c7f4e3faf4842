import type { Caller } from "@/lib/domain/people";
import { parseInput } from "@/lib/domain/reasons";
import { scheduleSchema } from "@/lib/domain/schedule/schedule";
import type { Task } from "@/lib/domain/task/task";
import { transaction } from "@/lib/store/database";
import { requireSoundDependencies } from "@/lib/store/dependencies";
import { applyCommand } from "@/lib/store/tasks";
import { requireRole } from "./require";

/** Changes the fields that the body names, and leaves the others. */
export function scheduleTask(by: Caller, taskId: string, body: unknown): Promise<Task> {
  requireRole(by, "member");
  const change = parseInput(scheduleSchema.partial(), body);
  return transaction(async (tx) => {
    await requireSoundDependencies(tx, taskId, change.dependsOn ?? []);
    return applyCommand(tx, taskId, { type: "schedule", by, change });
  });
}
