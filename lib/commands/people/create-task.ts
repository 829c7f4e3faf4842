import type { Caller } from "@/lib/domain/people";
import { parseInput } from "@/lib/domain/reasons";
import { UNSCHEDULED } from "@/lib/domain/schedule/schedule";
import { redact } from "@/lib/domain/secrets/redact";
import { requestSchema } from "@/lib/domain/task/request";
import type { Task } from "@/lib/domain/task/task";
import { named } from "@/lib/domain/task/turns";
import { type Transaction, transaction } from "@/lib/store/database";
import { requireSoundDependencies } from "@/lib/store/dependencies";
import { loadRepository } from "@/lib/store/repositories";
import { insertTask } from "@/lib/store/tasks";
import { attachmentsOf } from "./attach-file";
import { onceForKey } from "./request-key";
import { requireRole } from "./require";
import { newTaskId } from "./task-id";

export async function createTask(caller: Caller, body: unknown, idempotencyKey: string | null = null): Promise<Task> {
  requireRole(caller, "member");
  const input = parseInput(requestSchema, body);
  const { repo, profile, agents, request: text, attachments: attached, ...schedule } = input;
  const request = await redact(text);
  const make = async (tx: Transaction): Promise<Task> => {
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
  };
  if (idempotencyKey === null) return transaction(make);
  return onceForKey({ userId: caller.id, key: idempotencyKey, body: input }, make);
}
