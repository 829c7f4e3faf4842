import { hashOf } from "@/lib/domain/hash";
import { database } from "@/lib/store/database";
import { listRepositories } from "../repositories";
import { listRunners } from "../runner";

export const EVENT_BATCH = 500;

/** What a stream says. It carries no content: a listener reads that through the API, with its own rights. */
export type News =
  | TaskNews
  | { kind: "activity"; taskId: string }
  /** A repository or a runner has changed. */
  | { kind: "setup" };

export interface TaskNews {
  kind: "task";
  id: number;
  taskId: string;
  version: number;
  type: string;
}

/** How far the database has been read. IDs are committed in order, so nothing can appear behind a mark. */
export interface Mark {
  event: number;
  chunk: number;
  setup: string;
}

export async function markNow(): Promise<Mark> {
  const db = await database();
  const [event, chunk, setup] = await Promise.all([
    db.event.aggregate({ _max: { id: true } }),
    db.logChunk.aggregate({ _max: { id: true } }),
    setupHash(),
  ]);
  return { event: event._max.id ?? 0, chunk: chunk._max.id ?? 0, setup };
}

export async function newsSince(mark: Mark): Promise<{ news: News[]; mark: Mark }> {
  const db = await database();
  const [events, chunks, setup] = await Promise.all([
    eventsAfter(mark.event),
    db.logChunk.findMany({
      where: { id: { gt: mark.chunk } },
      orderBy: { id: "asc" },
      select: { id: true, taskId: true },
    }),
    setupHash(),
  ]);
  const active = [...new Set(chunks.map(({ taskId }) => taskId))];
  const news: News[] = [...events, ...active.map((taskId) => ({ kind: "activity" as const, taskId }))];
  if (setup !== mark.setup) news.push({ kind: "setup" });
  return { news, mark: { event: events.at(-1)?.id ?? mark.event, chunk: chunks.at(-1)?.id ?? mark.chunk, setup } };
}

/** One batch of events after `id`, and none past `upTo`. */
export async function eventsAfter(id: number, upTo?: number): Promise<TaskNews[]> {
  const rows = await (await database()).event.findMany({
    where: { id: { gt: id, lte: upTo } },
    orderBy: { id: "asc" },
    take: EVENT_BATCH,
    select: { id: true, taskId: true, version: true, type: true },
  });
  return rows.map((row) => ({ kind: "task", ...row }));
}

async function setupHash(): Promise<string> {
  return hashOf(await Promise.all([listRepositories(), listRunners()]));
}
