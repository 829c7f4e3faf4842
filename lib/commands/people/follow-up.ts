import type { Caller } from "@/lib/domain/people";
import { followUpRequest, followUpSchema } from "@/lib/domain/publication/follow-up";
import { parseInput } from "@/lib/domain/reasons";
import { UNSCHEDULED } from "@/lib/domain/schedule/schedule";
import type { Task } from "@/lib/domain/task/task";
import { named } from "@/lib/domain/task/turns";
import { transaction } from "@/lib/store/database";
import { applyCommand, insertTask } from "@/lib/store/tasks";
import { requireRole } from "./require";
import { newTaskId } from "./task-id";

/** Makes a task of a failed check or a comment on the pull request of `taskId`. */
export function requestFollowUp(by: Caller, taskId: string, body: unknown): Promise<Task> {
  requireRole(by, "member");
  const { about } = parseInput(followUpSchema, body);
  const id = newTaskId();
  return transaction(async (tx) => {
    const task = await applyCommand(tx, taskId, { type: "follow-up", by, about, taskId: id });
    return insertTask(tx, {
      id,
      repository: task.repository,
      requester: named(by),
      assignee: named(by),
      request: followUpRequest(task, about),
      attachments: [],
      profile: task.profile,
      agents: task.agents,
      ...UNSCHEDULED,
      predecessor: null,
      followsUp: task.id,
    });
  });
}
