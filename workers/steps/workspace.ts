import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Task } from "@/lib/domain/task/task";
import { checkoutTree, snapshotFolder } from "@/workers/git/folders";
import type { Mirror } from "@/workers/git/mirror";
import { foldersOf } from "@/workers/runner/folders";
import { inTurn } from "@/workers/runner/locks";
import { implied } from "./step";

/** Lays the coder's files out once for each base. After that they are the coder's, and are never reset. */
export async function layWorkspace(mirror: Mirror, task: Task): Promise<void> {
  if (await isLaid(task)) return;
  const { folder, state } = foldersOf(task.id).workspace;
  const startTree = implied(task.startTree, "start tree");
  await checkoutTree(mirror, task.sealed?.tree ?? startTree, folder, state);
  await writeFile(markerOf(task), startTree);
}

export async function isLaid(task: Task): Promise<boolean> {
  return (await readFile(markerOf(task), "utf8").catch(() => "")) === task.startTree;
}

export function snapshotWorkspace(mirror: Mirror, task: Task): Promise<string> {
  const { folder, state } = foldersOf(task.id).workspace;
  return inTurn(`snapshot ${task.id}`, () => snapshotFolder(mirror, folder, state));
}

function markerOf(task: Task): string {
  return join(foldersOf(task.id).root, "start-tree");
}
