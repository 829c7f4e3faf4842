import { type BigIntStats, lstatSync } from "node:fs";
import { readdir, realpath } from "node:fs/promises";
import { dirname, join } from "node:path";

/** By path from the folder that was walked. A folder comes before what it holds. */
export type Entries = Map<string, BigIntStats>;

/**
 * Everything at and under `starts`, without following a link. Only for folders in which no process is running.
 * A name that is not UTF-8 is passed over or, if `strict`, an error.
 */
export async function walk(
  root: string,
  starts: readonly string[],
  { enters = (_path: string): boolean => true, strict = false } = {},
): Promise<Entries> {
  const entries: Entries = new Map();
  async function visit(paths: readonly string[]): Promise<void> {
    const folders = paths.filter((path) => {
      // Several times quicker than the promise, which counts in a node_modules.
      const found = lstatSync(join(root, path), { bigint: true, throwIfNoEntry: strict });
      if (found) entries.set(path, found);
      return found?.isDirectory() && enters(path);
    });
    await Promise.all(
      folders.map(async (folder) => visit((await readdir(join(root, folder))).map((name) => join(folder, name)))),
    );
  }
  await visit(starts);
  return entries;
}

/** Differs after any write to a file, since a process cannot set the time of the last change. */
export function markOf(found: BigIntStats): string {
  return `${found.ino} ${found.isDirectory() ? found.mode : found.ctimeNs}`;
}

/** Whether the folder that holds `path` is there, with no link on the way. */
export async function isReachable(path: string): Promise<boolean> {
  return (await realpath(dirname(path)).catch(() => "")) === dirname(path);
}
