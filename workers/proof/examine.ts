import { type Change, type Entry, GITLINK } from "@/lib/domain/changes";
import { contentRefusals, type Edit, editsWithSecrets, secretRefusal } from "@/lib/domain/guards/content";
import { scopeRefusals } from "@/lib/domain/guards/scope";
import { Fault, type Refusal } from "@/lib/domain/reasons";
import { diffTrees } from "@/workers/git/diff";
import { behindPointer } from "@/workers/git/fill/new-contents";
import type { Mirror } from "@/workers/git/mirror";
import { blobSizes, editTree, readBlobs } from "@/workers/git/trees";
import type { Ground } from "./ground";

const MOST_BYTES = 200 * 2 ** 20;

/** A tree that the coder left, and what the guards say of it. */
export interface Candidate {
  tree: string;
  changes: Change[];
  /** The changes with their text. Empty if the paths were refused, since then nothing is read. */
  edits: Edit[];
  refusals: Refusal[];
}

/** The guards that precede every build. */
export async function examine({ mirror, startTree, contract, step }: Ground, tree: string): Promise<Candidate> {
  const { changes } = await diffTrees(mirror, startTree, tree);
  const outOfScope = scopeRefusals(contract, changes);
  if (outOfScope.length > 0) return { tree, changes, edits: [], refusals: outOfScope };
  const edits = await readEdits(mirror, changes);
  const leaks = await editsWithSecrets(edits, step.secrets);
  return { tree, changes, edits, refusals: [...leaks.map(secretRefusal), ...contentRefusals(edits)] };
}

export async function readEdits(mirror: Mirror, changes: readonly Change[]): Promise<Edit[]> {
  const sides = changes.flatMap(({ before, after }) => [before, after]);
  const oids = sides.flatMap((entry) => (entry && entry.mode !== GITLINK ? [entry.oid] : []));
  const bytes = [...(await blobSizes(mirror, oids)).values()].reduce((sum, size) => sum + size, 0);
  if (bytes > MOST_BYTES) throw new Fault("limit.change_size", "The changed files hold more than the limit of 200 MB.");
  const blobs = await readBlobs(mirror, oids);
  const bytesOf = (entry: Entry | null): Buffer => (entry && blobs.get(entry.oid)) ?? Buffer.alloc(0);
  return Promise.all(
    changes.map(async (change) => ({
      ...change,
      oldText: bytesOf(change.before).toString(),
      newText: (await behindPointer(mirror, bytesOf(change.after))).toString(),
    })),
  );
}

export function applying(mirror: Mirror, tree: string, changes: readonly Change[]): Promise<string> {
  return editTree(
    mirror,
    tree,
    changes.map(({ path, after }) => ({ path, entry: after })),
  );
}

export function undoing(mirror: Mirror, tree: string, changes: readonly Change[]): Promise<string> {
  return editTree(
    mirror,
    tree,
    changes.map(({ path, before }) => ({ path, entry: before })),
  );
}
