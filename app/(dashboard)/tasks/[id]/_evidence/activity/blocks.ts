import type { ActivityEntry } from "@/lib/domain/activity";
import type { ActivityPage } from "@/lib/queries/activity";

const MOST_BLOCKS = 500;
const MOST_IN_A_BLOCK = 40_000;

export interface Block extends ActivityEntry {
  key: string;
}

export interface Log {
  blocks: Block[];
  /** Something earlier is not among the blocks. */
  cut: boolean;
  lastAt?: string;
}

/** Joins streamed pieces, and keeps the tail only. Blocks that did not grow stay the same objects. */
export function appendChunks(log: Log, chunks: ActivityPage["items"]): Log {
  const blocks = [...log.blocks];
  let { cut, lastAt } = log;
  for (const { id, entries } of chunks) {
    for (const [at, entry] of entries.entries()) {
      const last = blocks.at(-1);
      const joins =
        last?.source === entry.source && last.kind === entry.kind && !["tool", "prompt"].includes(entry.kind);
      const block = joins ? { ...last, text: last.text + entry.text } : { ...entry, key: `${id}.${at}` };
      cut ||= block.text.length > MOST_IN_A_BLOCK;
      blocks[blocks.length - Number(joins)] = { ...block, text: block.text.slice(-MOST_IN_A_BLOCK) };
      lastAt = entry.at;
    }
  }
  return { blocks: blocks.slice(-MOST_BLOCKS), cut: cut || blocks.length > MOST_BLOCKS, lastAt };
}
