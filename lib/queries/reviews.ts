import type { Verdict } from "@/lib/domain/review/verdict";
import type { Recorded } from "@/lib/domain/task/events";
import type { Session } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";

export interface Review {
  id: number;
  taskId: string;
  title: string;
  at: string;
  verdict: Verdict;
  reviewer: Session | undefined;
}

/** The last fifty blind verdicts, newest first. */
export async function recentReviews(): Promise<Review[]> {
  const db = await database();
  const rows = await db.event.findMany({
    where: { type: "judged" },
    orderBy: { id: "desc" },
    take: 50,
    include: { task: { select: { title: true } } },
  });
  const sessions = await db.event.findMany({
    where: { type: "session-opened", taskId: { in: rows.map(({ taskId }) => taskId) } },
    orderBy: { id: "asc" },
  });
  return rows.map(({ id, taskId, task, data }) => {
    const { at, verdict }: Extract<Recorded, { type: "judged" }> = JSON.parse(data);
    // Nobody else has the turn between a reviewer's start and its verdict.
    const opened = sessions.findLast((session) => session.taskId === taskId && session.id < id);
    return { id, taskId, title: task.title, at, verdict, reviewer: opened && JSON.parse(opened.data).session };
  });
}
