import type { Recorded } from "@/lib/domain/task/events";
import type { Task } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";

export const WINDOW = { days: 30, tasks: 500 };

export interface Story {
  task: Task;
  /** Oldest first, and only the kinds that are measured. */
  events: Recorded[];
}

const MEASURED: Recorded["type"][] = ["moved", "stopped", "session-opened", "judged", "decided", "noted"];

/** The newest tasks that were requested within the window. */
export async function recentStories(): Promise<Story[]> {
  const rows = await (await database()).task.findMany({
    where: { createdAt: { gte: new Date(Date.now() - WINDOW.days * 86_400_000) } },
    orderBy: { createdAt: "desc" },
    take: WINDOW.tasks,
    select: {
      data: true,
      events: { where: { type: { in: MEASURED } }, orderBy: { id: "asc" }, select: { data: true } },
    },
  });
  return rows.map(({ data, events }) => ({
    task: JSON.parse(data),
    events: events.map((event) => JSON.parse(event.data)),
  }));
}
