import { whyTurnOf } from "@/lib/domain/notifications/turn";
import type { Person } from "@/lib/domain/people";
import { phaseOf } from "@/lib/domain/task/phase";
import { statesWithTurn } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";
import { askOf, risksOf, sizeOf } from "./glance";
import { UNDER_WAY } from "./publication";
import { summarize, type TaskSummary } from "./task";
import { activeTeam } from "./teammates";

type Group = "yours" | "stopped" | "running" | "others" | "ended";

export interface QueueItem extends TaskSummary {
  /** What this person is asked, and why they are; both null when it is not their turn. */
  ask: string | null;
  why: string | null;
  size: string | null;
  risks: string[];
}

export interface Queue extends Record<Group, QueueItem[]> {
  /** How many tasks are this person's turn. */
  waiting: number;
}

/** Every open task, the longest waiting first, and the few that were requested last among those that have ended. */
export async function queueOf(person: Person): Promise<Queue> {
  const db = await database();
  const select = { data: true };
  const open = (["person", "stopped", "machine"] as const).flatMap(statesWithTurn);
  const [team, ...rows] = await Promise.all([
    activeTeam(),
    db.task.findMany({
      where: { OR: [{ state: { in: open } }, { publication: { in: UNDER_WAY } }] },
      orderBy: { stateSince: "asc" },
      select,
    }),
    db.task.findMany({
      where: { state: { notIn: open }, OR: [{ publication: null }, { publication: { notIn: UNDER_WAY } }] },
      orderBy: { createdAt: "desc" },
      take: 5,
      select,
    }),
  ]);
  const groups: Record<Group, QueueItem[]> = { yours: [], stopped: [], running: [], others: [], ended: [] };
  for (const { data } of rows.flat()) {
    const task: Task = JSON.parse(data);
    const why = whyTurnOf(task, person, team);
    const group = groupOf(task, why !== null);
    const risks = group === "ended" ? [] : risksOf(task);
    groups[group].push({
      ...summarize(task),
      why,
      ask: why && askOf(task),
      size: await sizeOf(task, why !== null),
      risks,
    });
  }
  return { ...groups, waiting: groups.yours.length + groups.stopped.filter(({ why }) => why).length };
}

export async function isTurnOf(task: Task, person: Person): Promise<boolean> {
  return whyTurnOf(task, person, await activeTeam()) !== null;
}

function groupOf(task: Task, isYours: boolean): Group {
  const { turn } = phaseOf(task);
  if (turn === "machine" && task.publication?.stage === "published") return "others";
  if (turn === "person") return isYours ? "yours" : "others";
  return ({ stopped: "stopped", machine: "running", final: "ended" } as const)[turn];
}
