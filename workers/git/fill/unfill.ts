import { sha256 } from "@/lib/domain/hash";
import { pointerIn, pointerText } from "@/lib/domain/lfs";
import { Fault } from "@/lib/domain/reasons";
import { diffTrees } from "../diff";
import type { Mirror } from "../mirror";
import { editTree, readBlobs, writeBlob } from "../trees";
import { namesOf } from "../wording";
import type { Filled } from "./fill";
import { holdContents, lfsFilesIn } from "./lfs";

/** What a folder was checked out from. */
export interface Filling extends Pick<Filled, "submodules" | "usesLfs"> {
  original: string;
}

/** A filled folder's snapshot as it is committed: the original tree with its edits, LFS content as pointers. */
export async function unfill(mirror: Mirror, filling: Filling, checkedOut: string, snapshot: string): Promise<string> {
  const { changes } = await diffTrees(mirror, checkedOut, snapshot);
  const paths = changes.map(({ path }) => path);
  const inside = paths.filter((path) => filling.submodules.some((folder) => `${path}/`.startsWith(`${folder}/`)));
  if (inside.length > 0) {
    throw new Fault("scope.submodule", `A submodule is another repository, so undo the edits to ${namesOf(inside)}.`);
  }
  const large = new Set(
    filling.usesLfs && changes.length > 0 ? (await lfsFilesIn(mirror, snapshot)).map(({ path }) => path) : [],
  );
  const edits = [];
  for (const { path, after } of changes) {
    edits.push({
      path,
      entry: after && large.has(path) ? { ...after, oid: await pointerTo(mirror, after.oid) } : after,
    });
  }
  return editTree(mirror, filling.original, edits);
}

/** As Git LFS does, this leaves an empty file and a pointer as they are. */
async function pointerTo(mirror: Mirror, oid: string): Promise<string> {
  const bytes = (await readBlobs(mirror, [oid])).get(oid);
  if (!bytes?.length || pointerIn(bytes)) return oid;
  const sha = sha256(bytes);
  await holdContents(mirror, new Map([[sha, oid]]));
  return (await writeBlob(mirror, pointerText({ sha, size: bytes.length }))).oid;
}
