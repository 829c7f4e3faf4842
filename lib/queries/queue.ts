import { barredFromApproving, barredFromGate, openGate } from "@/lib/domain/approvals/gates";
import { type Caller, hasRole } from "@/lib/domain/people";
import { statesWithTurn, turnOf } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";
import { summarize, type TaskSummary } from "./task";

type Group = "yours" | "stopped" | "running" | "others" | "ended";

export interface Queue extends Record<Group, TaskSummary[]> {
  /** How many tasks this person can move on. */
  waiting: number;
}

/** Every open task, the longest waiting first, and the few that were requested last among those that have ended. */
export async function queueOf(person: Caller): Promise<Queue> {
  const db = await database();
  const select = { data: true };
  const open = (["person", "stopped", "machine"] as const).flatMap(statesWithTurn);
  const rows = await Promise.all([
    db.task.findMany({ where: { state: { in: open } }, orderBy: { stateSince: "asc" }, select }),
    db.task.findMany({ where: { state: { notIn: open } }, orderBy: { createdAt: "desc" }, take: 5, select }),
  ]);
  const groups: Record<Group, TaskSummary[]> = { yours: [], stopped: [], running: [], others: [], ended: [] };
  for (const { data } of rows.flat()) {
    const task: Task = JSON.parse(data);
    groups[groupOf(task, person)].push(summarize(task));
  }
  return { ...groups, waiting: groups.yours.length + (hasRole(person, "approver") ? groups.stopped.length : 0) };
}

export function isTurnOf(task: Task, person: Caller): boolean {
  if (task.state === "NEEDS_INPUT") return task.requester.id === person.id && hasRole(person, "member");
  const gate = openGate(task);
  return gate !== undefined && !barredFromGate(task, person, gate) && !barredFromApproving(task, person, gate);
}

function groupOf(task: Task, person: Caller): Group {
  const turn = turnOf(task.state);
  if (turn === "person") return isTurnOf(task, person) ? "yours" : "others";
  return ({ stopped: "stopped", machine: "running", final: "ended" } as const)[turn];
}
