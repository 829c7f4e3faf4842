import type { EvidenceRef } from "@/lib/domain/evidence/evidence";
import type { Verdict } from "@/lib/domain/review/verdict";
import type { Recorded } from "@/lib/domain/task/events";
import type { Note } from "@/lib/domain/task/notes";
import type { Session, Task } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";

const PAGE_SIZE = 20;

export interface Review {
  id: number;
  task: Task;
  at: string;
  round: number;
  verdict: Verdict;
  reviewer: Session | undefined;
  bundle: EvidenceRef | undefined;
  /** No other verdict on the task has followed it. */
  isLatest: boolean;
  /** Its findings' lines are lines of the diff that the task shows now. */
  ofSealedDiff: boolean;
}

/** Newest first. `older` is the `before` of the next page. */
export async function recentReviews(before?: number): Promise<{ items: Review[]; older: number | undefined }> {
  const reviews = await findReviews({ id: { lt: before } }, PAGE_SIZE + 1);
  const items = reviews.slice(0, PAGE_SIZE);
  return { items, older: reviews.length > PAGE_SIZE ? items.at(-1)?.id : undefined };
}

export function reviewsOf(taskId: string): Promise<Review[]> {
  return findReviews({ taskId });
}

/** A successor inherits notes, and its findings are numbered afresh. */
export function threadOf({ notes, predecessor }: Task, findingId: string): Note[] {
  return notes.slice(predecessor?.notes.length).filter(({ finding }) => finding?.id === findingId);
}

async function findReviews(where: { taskId: string } | { id: { lt?: number } }, take?: number): Promise<Review[]> {
  const db = await database();
  const rows = await db.event.findMany({
    where: { type: "judged", ...where },
    orderBy: { id: "desc" },
    take,
    include: { task: { select: { data: true } } },
  });
  const sessions = await db.event.findMany({
    where: { type: "session-opened", taskId: { in: rows.map(({ taskId }) => taskId) } },
    orderBy: { id: "asc" },
  });
  return rows.map(({ id, taskId, data, ...row }) => {
    const task: Task = JSON.parse(row.task.data);
    const { at, verdict }: Extract<Recorded, { type: "judged" }> = JSON.parse(data);
    // Nobody else has the turn between a reviewer's start and its verdict.
    const opened = sessions.findLast((session) => session.taskId === taskId && session.id < id);
    const versions = (name: string): EvidenceRef[] => task.evidence.filter((ref) => ref.name === name);
    const record = versions("review.md").findLast((ref) => ref.at <= at);
    return {
      id,
      task,
      at,
      verdict,
      round: record?.round ?? task.round,
      reviewer: opened && JSON.parse(opened.data).session,
      bundle: versions("bundle.json").findLast((ref) => ref.at <= at),
      isLatest: record === versions("review.md").at(-1),
      ofSealedDiff: task.profile !== "read" && record?.diffSha === task.sealed?.diffSha,
    };
  });
}
