import { statfsSync } from "node:fs";
import { Fault } from "@/lib/domain/reasons";

/** Below this, a build or an agent fails in ways that look like its own fault. */
const LEAST_FREE_BYTES = 32 * 2 ** 20;

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

export function isDiskFull(folder: string): boolean {
  return freeBytes(folder) < LEAST_FREE_BYTES;
}

/** As Node, git, SQLite and Postgres word it. */
export function saysDiskIsFull(text: string): boolean {
  return /ENOSPC|No space left on device|Disk quota exceeded|database or disk is full/i.test(text);
}

export function diskFull(): Fault {
  return new Fault("setup.disk_full", "The disk that holds the data folder is full; free some space, then retry.");
}
