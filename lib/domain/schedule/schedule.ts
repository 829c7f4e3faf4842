import { z } from "zod";
import { hasRole } from "../people";
import type { Of } from "../task/commands";
import type { Outcome } from "../task/events";
import { turnOf } from "../task/states";
import type { Task } from "../task/task";
import { named, wrongState } from "../task/turns";

import { listOf } from "../text";

const taskIdSchema = z
  .string()
  .max(60)
  .regex(/^TASK-[A-Z0-9-]+$/, "expected a task's ID");

export const scheduleSchema = z.strictObject({
  dependsOn: z
    .array(taskIdSchema)
    .max(50)
    .transform((ids) => [...new Set(ids)])
    .describe("Tasks that must land before this one is planned."),
  priority: z.int().min(-1000).max(1000).describe("A higher number starts first."),
  notBefore: z.iso
    .datetime({ offset: true, error: "expected a time with its zone, such as 2030-01-31T22:00:00Z" })
    .transform((time) => new Date(time).toISOString())
    .nullable()
    .describe("Coding does not start before this time."),
});
export type Schedule = z.infer<typeof scheduleSchema>;

type Ranked = Pick<Task, "priority" | "createdAt">;

export const UNSCHEDULED: Schedule = { dependsOn: [], priority: 0, notBefore: null };

export function reschedule(task: Task, { by, change }: Of<"schedule">): Outcome {
  if (!hasRole(by, "member")) return { code: "forbidden.role", message: "Only a member can change when a task runs." };
  if (turnOf(task.state) === "final") return wrongState(task);
  const { dependsOn, priority, notBefore } = { ...task, ...change };
  const waitsLonger =
    dependsOn.some((id) => !task.dependsOn.includes(id)) || (notBefore ?? "") > (task.notBefore ?? "");
  if (waitsLonger && hasStarted(task)) {
    return { code: "conflict.state", message: `${task.id} has started, so it is too late to make it wait.` };
  }
  return [{ type: "scheduled", by: named(by), schedule: { dependsOn, priority, notBefore } }];
}

function hasStarted({ startTree, state, stop }: Task): boolean {
  return startTree !== null || (stop?.from ?? state) === "PREPARING";
}

/** The order in which tasks get what they wait for. */
export function byUrgency(one: Ranked, other: Ranked): number {
  return other.priority - one.priority || one.createdAt.localeCompare(other.createdAt);
}

export function scheduleInWords({ dependsOn, priority, notBefore }: Schedule): string {
  const after = dependsOn.length > 0 && `after ${listOf(dependsOn)}`;
  return [`Priority ${priority}`, after, notBefore && `not before ${timeInWords(notBefore)}`]
    .filter(Boolean)
    .join(", ");
}

export function timeInWords(time: string): string {
  return `${time.slice(0, 16).replace("T", " ")} UTC`;
}
