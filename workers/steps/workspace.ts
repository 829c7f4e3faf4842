import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Task } from "@/lib/domain/task/task";
import { checkoutTree, snapshotFolder } from "@/workers/git/folders";
import type { Mirror } from "@/workers/git/mirror";
import type { Ground } from "@/workers/proof/ground";
import { foldersOf } from "@/workers/runner/folders";
import { inTurn } from "@/workers/runner/locks";
import { withInheritedWork } from "./inherit";
import { implied } from "./step";

/** Lays the coder's files out once for each base; after that they are never reset. Gives the tree that they are now. */
export async function layWorkspace(ground: Ground): Promise<string> {
  const { mirror, startTree } = ground;
  const { task } = ground.step;
  // What the coder left may not be fit for a snapshot, and it must get the chance to mend that.
  if (await isLaid(task)) return snapshotWorkspace(mirror, task).catch(() => startTree);
  const { folder, state } = foldersOf(task.id).workspace;
  const tree = task.sealed?.tree ?? (await withInheritedWork(ground));
  await checkoutTree(mirror, tree, folder, state);
  await writeFile(markerOf(task), startTree);
  return tree;
}

/** The coder's work as it stands, whether or not its files are laid out. */
export async function currentTree(mirror: Mirror, task: Task): Promise<string> {
  return (await isLaid(task))
    ? snapshotWorkspace(mirror, task)
    : (task.sealed?.tree ?? implied(task.startTree, "start tree"));
}

async function isLaid(task: Task): Promise<boolean> {
  return (await readFile(markerOf(task), "utf8").catch(() => "")) === task.startTree;
}

export function snapshotWorkspace(mirror: Mirror, task: Task): Promise<string> {
  const { folder, state } = foldersOf(task.id).workspace;
  return inTurn(`snapshot ${task.id}`, () => snapshotFolder(mirror, folder, state));
}

function markerOf(task: Task): string {
  return join(foldersOf(task.id).root, "start-tree");
}
