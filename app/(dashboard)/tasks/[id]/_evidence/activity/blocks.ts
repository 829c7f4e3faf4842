import type { ActivityEntry } from "@/lib/domain/activity";
import type { ActivityPage } from "@/lib/queries/activity";

export type Chunks = ActivityPage["items"];

/** Streamed pieces that belong together. They stay apart inside it, so that only a new one has to be drawn. */
export interface Block extends Pick<ActivityEntry, "source" | "kind"> {
  key: string;
  pieces: { key: string; text: string }[];
}

const MOST_CHARACTERS = 1_000_000;
/** What a row costs the page, whatever it says. */
const ROW = 200;

export function blocksOf(chunks: Chunks): Block[] {
  const blocks: Block[] = [];
  for (const { id, entries } of chunks) {
    for (const [at, { source, kind, text }] of entries.entries()) {
      const [last, key] = [blocks.at(-1), `${id}.${at}`];
      if (last?.source === source && last.kind === kind && kind !== "tool" && kind !== "prompt") {
        last.pieces.push({ key, text });
      } else {
        blocks.push({ key, source, kind, pieces: [{ key, text }] });
      }
    }
  }
  return blocks;
}

/** Past the limit it keeps the newer half, and not just what fits, so that a flood seldom moves the start. */
export function tailOf(chunks: Chunks): Chunks {
  const sizes = chunks.map(({ entries }) => entries.reduce((sum, { text }) => sum + text.length + ROW, 0));
  if (sizes.reduce((sum, size) => sum + size, 0) <= MOST_CHARACTERS) return chunks;
  let kept = 0;
  const start = sizes.findLastIndex((size) => {
    kept += size;
    return kept > MOST_CHARACTERS / 2;
  });
  return chunks.slice(start);
}
