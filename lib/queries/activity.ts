import { z } from "zod";
import type { ActivityEntry } from "@/lib/domain/activity";
import { parseInput } from "@/lib/domain/reasons";
import { database } from "@/lib/store/database";
import { wholeNumber, withoutBlanks } from "./parameters";
import { getTask } from "./task";

/** An answer ends with the chunk that passes this many characters. */
const MOST_CHARACTERS = 500_000;
const BATCH = 100;

export interface ActivityPage {
  /** Oldest first. */
  items: { id: number; entries: ActivityEntry[] }[];
  /** Chunks were left out: later ones with `after`, earlier ones without. */
  more: boolean;
}

/** What follows the chunk `after`; without it, the tail. */
export async function readActivity(taskId: string, parameters: Record<string, unknown>): Promise<ActivityPage> {
  const { after } = parseInput(z.object({ after: wholeNumber.optional() }), withoutBlanks(parameters));
  await getTask(taskId);
  const page: ActivityPage = { items: [], more: false };
  let size = 0;
  for await (const { id, entries } of chunks(taskId, after)) {
    page.more = size > MOST_CHARACTERS;
    if (page.more) break;
    size += entries.length;
    page.items.push({ id, entries: JSON.parse(entries) });
  }
  if (after === undefined) page.items.reverse();
  return page;
}

async function* chunks(taskId: string, after: number | undefined): AsyncGenerator<{ id: number; entries: string }> {
  const db = await database();
  const backwards = after === undefined;
  for (let edge = after; ; ) {
    const rows = await db.logChunk.findMany({
      where: { taskId, id: backwards ? { lt: edge } : { gt: edge } },
      orderBy: { id: backwards ? "desc" : "asc" },
      take: BATCH,
    });
    yield* rows;
    if (rows.length < BATCH) return;
    edge = rows.at(-1)?.id;
  }
}
