import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { pointerIn } from "@/lib/domain/lfs";
import { diffTrees } from "../diff";
import type { Mirror } from "../mirror";
import { readBlobs } from "../trees";
import { heldContents, objectPath, pointersAmong } from "./lfs";
import { lfsFolderOf, originAt } from "./origin";

/** Puts the Git LFS content that `tree` adds into the user's store, without which they could not check it out. */
export async function deliverContents(mirror: Mirror, parent: string, tree: string): Promise<void> {
  if (!existsSync(`${mirror.gitDir}/refs/lfs`)) return;
  const { changes } = await diffTrees(mirror, parent, tree);
  const written = changes.flatMap(({ after }) => (after?.mode.startsWith("100") ? after.oid : []));
  const [pointers, held] = await Promise.all([pointersAmong(mirror, written), heldContents(mirror)]);
  const store = await lfsFolderOf(await originAt(mirror.source));
  for (const { sha } of pointers.values()) {
    const [path, oid] = [objectPath(store, sha), held.get(sha)];
    if (!oid || existsSync(path)) continue;
    await mkdir(dirname(path), { recursive: true });
    await writeFile(`${path}.part`, (await readBlobs(mirror, [oid])).values(), { flush: true });
    await rename(`${path}.part`, path);
  }
}

/** What a pointer stands for, so that the guards read that too. Any other blob stands for itself. */
export async function behindPointer(mirror: Mirror, bytes: Buffer): Promise<Buffer> {
  const pointer = pointerIn(bytes);
  const oid = pointer && (await heldContents(mirror)).get(pointer.sha);
  return (oid && (await readBlobs(mirror, [oid])).get(oid)) || bytes;
}
