import { mkdtemp, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { LONGEST_POINTER, type Pointer, pointerIn } from "@/lib/domain/lfs";
import { Fault } from "@/lib/domain/reasons";
import { exclusively } from "../exclusive";
import type { Mirror } from "../mirror";
import { inFolder, inMirror } from "../places";
import { git, gitBytes, withConfig } from "../run";
import { blobSizes, readBlobs } from "../trees";
import { namesOf } from "../wording";
import { lfsFolderOf, type Origin } from "./origin";
import { type Row, rowsOf } from "./rows";

/** The files that the tree's attributes give to Git LFS. Git is asked through an index, in a folder with no files. */
export async function lfsFilesIn(mirror: Mirror, tree: string): Promise<Row[]> {
  const scratch = await mkdtemp(join(mirror.gitDir, "scratch-"));
  try {
    const place = inFolder(mirror, scratch, join(scratch, "index"));
    await git(place, ["read-tree", tree]);
    const rows = rowsOf(await gitBytes(place, ["ls-files", "--stage", "-z", ":(attr:filter=lfs)"]));
    return rows.filter(({ mode }) => mode.startsWith("100"));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** The pointers among these blobs, by their IDs. */
export async function pointersAmong(mirror: Mirror, oids: string[]): Promise<Map<string, Pointer>> {
  const short = [...(await blobSizes(mirror, oids))].filter(([, size]) => size <= LONGEST_POINTER);
  const blobs = await readBlobs(
    mirror,
    short.map(([oid]) => oid),
  );
  const pointers = new Map<string, Pointer>();
  for (const [oid, bytes] of blobs) {
    const pointer = pointerIn(bytes);
    if (pointer) pointers.set(oid, pointer);
  }
  return pointers;
}

/** Each of the tree's pointers, with the ID of its content, which is copied from the user's store if it is new. */
export async function lfsContents(mirror: Mirror, tree: string, origin: Origin): Promise<Row[]> {
  const files = await lfsFilesIn(mirror, tree);
  const pointers = await pointersAmong(
    mirror,
    files.map(({ oid }) => oid),
  );
  const held = await heldContents(mirror);
  const wanted = new Map(
    [...pointers.values()].filter(({ sha }) => !held.has(sha)).map(({ sha, size }) => [sha, size]),
  );
  if (wanted.size > 0) {
    const store = await lfsFolderOf(origin);
    const absent = new Set<string | undefined>();
    for (const [sha, size] of wanted)
      if ((await stat(objectPath(store, sha)).catch(() => null))?.size !== size) absent.add(sha);
    const lacking = files.filter(({ oid }) => absent.has(pointers.get(oid)?.sha)).map(({ path }) => path);
    if (lacking.length > 0) {
      const fix = 'run "git lfs pull" there on the target branch, then retry';
      throw new Fault("setup.lfs", `${origin.folder} lacks the Git LFS content of ${namesOf(lacking)}; ${fix}.`);
    }
    const input = [...wanted.keys()].map((sha) => `${objectPath(store, sha)}\n`).join("");
    const place = withConfig(inMirror(mirror), { "core.compression": "0" });
    const oids = (await git(place, ["hash-object", "-w", "--no-filters", "--stdin-paths"], { input })).split("\n");
    const copied = new Map([...wanted.keys()].map((sha, index) => [sha, oids[index] ?? ""]));
    await holdContents(mirror, copied);
    for (const [sha, oid] of copied) held.set(sha, oid);
  }
  return files.flatMap((file) => {
    const oid = held.get(pointers.get(file.oid)?.sha ?? "");
    return oid ? { ...file, oid } : [];
  });
}

/** The blob that holds each content, by its SHA-256. */
export async function heldContents(mirror: Mirror): Promise<Map<string, string>> {
  const rows = await git(inMirror(mirror), ["for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/lfs"]);
  return new Map(rows.split("\n").map((row) => row.split(" ") as [string, string]));
}

export async function holdContents(mirror: Mirror, contents: Map<string, string>): Promise<void> {
  const input = [...contents].map(([sha, oid]) => `update refs/lfs/${sha} ${oid}\n`).join("");
  await exclusively(mirror.gitDir, () => git(inMirror(mirror), ["update-ref", "--stdin"], { input }));
}

export function objectPath(store: string, sha: string): string {
  return join(store, sha.slice(0, 2), sha.slice(2, 4), sha);
}
