import type { Caller } from "@/lib/domain/people";
import { parseInput } from "@/lib/domain/reasons";
import { UNSCHEDULED } from "@/lib/domain/schedule/schedule";
import { redact } from "@/lib/domain/secrets/redact";
import { requestSchema } from "@/lib/domain/task/request";
import type { Task } from "@/lib/domain/task/task";
import { named } from "@/lib/domain/task/turns";
import { transaction } from "@/lib/store/database";
import { requireSoundDependencies } from "@/lib/store/dependencies";
import { loadRepository } from "@/lib/store/repositories";
import { insertTask } from "@/lib/store/tasks";
import { attachmentsOf } from "./attach-file";
import { requireRole } from "./require";
import { newTaskId } from "./task-id";

export async function createTask(caller: Caller, body: unknown): Promise<Task> {
  requireRole(caller, "member");
  const { repo, profile, agents, request: text, attachments: attached, ...schedule } = parseInput(requestSchema, body);
  const request = await redact(text);
  return transaction(async (tx) => {
    const { id, name } = await loadRepository(tx, { name: repo });
    const requester = named(caller);
    const attachments = await attachmentsOf(tx, attached);
    const taskId = newTaskId();
    await requireSoundDependencies(tx, taskId, schedule.dependsOn ?? []);
    return insertTask(tx, {
      id: taskId,
      repository: { id, name },
      requester,
      assignee: requester,
      request,
      attachments,
      profile,
      agents,
      ...UNSCHEDULED,
      ...schedule,
      predecessor: null,
    });
  });
}
