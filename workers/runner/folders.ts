import { join } from "node:path";
import { dataDir } from "@/lib/config/environment";

/** A checked-out tree, and beside it, out of the sandbox's reach, what git knows of it. */
export interface Checkout {
  folder: string;
  state: string;
}

export interface TaskFolders {
  root: string;
  workspace: Checkout;
  /** The reviewer's export of the sealed tree. */
  review: Checkout;
  /** The supervisor's copy of the workspace. */
  supervision: Checkout;
  homes: string;
  /** The homes of coders that were rotated out. */
  archive: string;
  attachments: string;
}

/** Fixed paths, because an agent can resume a session only where it left it. */
export function foldersOf(taskId: string): TaskFolders {
  const root = join(dataDir(), "tasks", taskId);
  const checkout = (name: string): Checkout => ({ folder: join(root, name), state: join(root, `${name}.state`) });
  return {
    root,
    workspace: checkout("workspace"),
    review: checkout("review"),
    supervision: checkout("supervision"),
    homes: join(root, "homes"),
    archive: join(root, "archive"),
    attachments: join(root, "attachments"),
  };
}

export function mirrorFolder(repositoryId: string): string {
  return join(dataDir(), "mirrors", `${repositoryId}.git`);
}
