import { setImmediate } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import type { ActivityEntry } from "@/lib/domain/activity";
import type { Person } from "@/lib/domain/people";
import { parseInput } from "@/lib/domain/reasons";
import { database } from "@/lib/store/database";
import { wholeNumber, withoutBlanks } from "./parameters";
import { getTask } from "./task";
import { withholdsNarrative } from "./withholding";

/** An answer ends with the chunk that passes this many characters. */
const MOST_CHARACTERS = 500_000;
const BATCH = 100;

export const activityQuerySchema = z.object({
  after: wholeNumber.optional(),
  before: wholeNumber.optional(),
  source: z.enum(["planner", "coder", "reviewer", "supervisor", "build"]).optional(),
  q: z.string().max(200).toLowerCase().optional(),
});
type Query = z.infer<typeof activityQuerySchema>;

export interface ActivityPage {
  /** Oldest first. With `q`, an entry holds only its lines that contain it. */
  items: { id: number; entries: ActivityEntry[] }[];
  /** Chunks were left out: later ones with `after`, earlier ones without. */
  more: boolean;
  /** The newest chunk that was read, whether or not it matched. */
  newest: { id: number; at?: string } | null;
  /** The coder's messages, thoughts and tool calls are left out for this person. */
  withheld: boolean;
}

/** What follows the chunk `after`; without it, the tail, or what precedes the chunk `before`. */
export async function readActivity(
  taskId: string,
  parameters: Record<string, unknown>,
  person: Pick<Person, "id">,
): Promise<ActivityPage> {
  const query = parseInput(activityQuerySchema, withoutBlanks(parameters));
  const withheld = await withholdsNarrative(await getTask(taskId), person);
  const page: ActivityPage = { items: [], more: false, newest: null, withheld };
  let size = 0;
  for await (const { id, entries: stored } of chunks(taskId, query)) {
    const all: ActivityEntry[] = JSON.parse(stored);
    const entries = all.filter((entry) => !(withheld && isNarrative(entry))).flatMap((entry) => matching(entry, query));
    page.more = entries.length > 0 && size > MOST_CHARACTERS;
    if (page.more) break;
    if (id > (page.newest?.id ?? 0)) page.newest = { id, at: all.at(-1)?.at };
    if (entries.length === 0) continue;
    size += JSON.stringify(entries).length;
    page.items.push({ id, entries });
  }
  if (query.after === undefined) page.items.reverse();
  return page;
}

/** Its prompts too, since a successor's hold its predecessor's account. */
function isNarrative({ source }: ActivityEntry): boolean {
  return source === "coder";
}

function matching(entry: ActivityEntry, { source = entry.source, q }: Query): ActivityEntry[] {
  if (source !== entry.source) return [];
  if (!q) return [entry];
  const lines = entry.text.split("\n").filter((line) => stripVTControlCharacters(line).toLowerCase().includes(q));
  return lines.length > 0 ? [{ ...entry, text: `${lines.join("\n")}\n` }] : [];
}

async function* chunks(taskId: string, { after, before }: Query): AsyncGenerator<{ id: number; entries: string }> {
  const db = await database();
  const backwards = after === undefined;
  for (let edge = after ?? before; ; ) {
    const rows = await db.logChunk.findMany({
      where: { taskId, id: backwards ? { lt: edge } : { gt: edge } },
      orderBy: { id: backwards ? "desc" : "asc" },
      take: BATCH,
    });
    yield* rows;
    if (rows.length < BATCH) return;
    edge = rows.at(-1)?.id;
    // SQLite answers at once, so a long search would keep every other request waiting.
    await setImmediate();
  }
}
