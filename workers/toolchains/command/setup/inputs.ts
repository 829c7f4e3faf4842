// Setup may run any script of the project, so its inputs cannot be known by name. They are measured by access times.
import { lstatSync } from "node:fs";
import { lstat, lutimes, readdir, readFile, readlink } from "node:fs/promises";
import { join } from "node:path";
import { sha256 } from "@/lib/domain/hash";
import { type Entries, isReachable, markOf } from "../walk";

/** Digests by path. */
export type Inputs = Record<string, string>;

export const ABSENT = "absent";

export interface Watch {
  /** The entries as they were when the watch began. */
  before: Entries;
  /** Those that were read, listed or changed since. Ask before anything else reads them. */
  used(): Inputs;
}

export async function watch(root: string, paths: readonly string[], digest: Digest): Promise<Watch> {
  const digests: Inputs = {};
  const before: Entries = new Map();
  const now = (path: string) => lstatSync(join(root, path), { bigint: true, throwIfNoEntry: false });
  for (const path of paths) digests[path] = await digest(path);
  for (const path of paths) await lutimes(join(root, path), 0, new Date());
  const recordsReads = await diskRecordsReads(root);
  for (const path of paths) before.set(path, await lstat(join(root, path), { bigint: true }));
  return {
    before,
    used() {
      const used = [...before].filter(([path, old]) => {
        const found = now(path);
        return !recordsReads || !found || found.atimeNs !== old.atimeNs || markOf(found) !== markOf(old);
      });
      return Object.fromEntries(used.map(([path]) => [path, digests[path] ?? ABSENT]));
    },
  };
}

export type Digest = (path: string) => Promise<string>;

/** With `onlySubfolders`, a new file is no change to its folder. */
export function digestsIn(root: string, onlySubfolders: boolean): Digest {
  return async (name) => {
    const path = join(root, name);
    if (!(await isReachable(path))) return "unreachable";
    const found = await lstat(path).catch(() => undefined);
    if (!found) return ABSENT;
    if (found.isSymbolicLink()) return `link ${await readlink(path)}`;
    if (found.isFile()) return `${found.mode & 0o100} ${sha256(await readFile(path))}`;
    const entries = (await readdir(path, { withFileTypes: true })).filter(
      (entry) => !onlySubfolders || entry.isDirectory(),
    );
    return sha256(
      entries
        .map((entry) => entry.name)
        .sort()
        .join("/"),
    );
  };
}

/** On a disk that is mounted without access times, everything counts as read. */
async function diskRecordsReads(folder: string): Promise<boolean> {
  await lutimes(folder, 0, new Date());
  await readdir(folder);
  return (await lstat(folder)).atimeMs > 0;
}
