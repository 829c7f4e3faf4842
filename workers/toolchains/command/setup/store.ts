// Between builds, what setup made lies in a folder of the slot that no build can reach.
import { lstat, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Place } from "../../driver";
import { recreate, remove } from "../../files";
import { isReachable, markOf, walk } from "../walk";
import type { Digest, Inputs } from "./inputs";

/** What one run of setup made, and from what. Paths start at the slot's root. */
export interface Installation {
  key: string;
  inputs: Inputs;
  /** The outermost files and folders, such as `tree/node_modules`. */
  made: string[];
  /** For everything in them. */
  marks: Record<string, string>;
}

const storeOf = ({ root }: Place): string => join(root, "installed");
const recordOf = (place: Place): string => join(storeOf(place), "record.json");

/** Moves the stored installation into place, if setup would make the same again. */
export async function takeOut(place: Place, key: string, digest: Digest): Promise<Installation | null> {
  const stored: Installation | null = await readFile(recordOf(place), "utf8")
    .then(JSON.parse)
    .catch(() => null);
  if (stored?.key !== key) return null;
  for (const [path, old] of Object.entries(stored.inputs)) if ((await digest(path)) !== old) return null;
  await remove(recordOf(place));
  for (const [index, path] of stored.made.entries()) {
    await rename(join(storeOf(place), String(index)), join(place.root, path));
    // Moving a file counts as a change to it.
    stored.marks[path] = markOf(await lstat(join(place.root, path), { bigint: true }));
  }
  return stored;
}

/** Stores it without whatever the build added. If the build changed or removed anything in it, it is not kept. */
export async function putBack(place: Place, installation: Installation): Promise<void> {
  const { made, marks } = installation;
  await recreate(storeOf(place));
  for (const path of made) if (!(await isReachable(join(place.root, path)))) return;
  const isOurs = (path: string): boolean => Object.hasOwn(marks, path);
  const entries = await walk(place.root, made, { enters: isOurs, strict: true }).catch(() => undefined);
  const isIntact = ([path, mark]: [string, string]): boolean => {
    const found = entries?.get(path);
    return found !== undefined && markOf(found) === mark;
  };
  if (!entries || !Object.entries(marks).every(isIntact)) return;
  await Promise.all([...entries.keys()].filter((path) => !isOurs(path)).map((path) => remove(join(place.root, path))));
  for (const [index, path] of made.entries()) await rename(join(place.root, path), join(storeOf(place), String(index)));
  await writeFile(recordOf(place), JSON.stringify(installation));
}
