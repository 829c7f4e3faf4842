import type { FileChange } from "./compare";

export interface TreeRow {
  /** A folder's ends with a slash. */
  path: string;
  name: string;
  depth: number;
  file?: FileChange;
  /** It is flagged, or holds a file that is. */
  flagged: boolean;
}

/** Folders and files, in the order in which they first come. A folder that holds only a folder shares its row. */
export function treeRows(files: FileChange[], parent = "", depth = 0): TreeRow[] {
  const groups = new Map<string, FileChange[]>();
  for (const file of files) {
    const path = file.path.slice(0, file.path.indexOf("/", parent.length) + 1) || file.path;
    groups
      .set(path, groups.get(path) ?? [])
      .get(path)
      ?.push(file);
  }
  return [...groups].flatMap(([start, held]): TreeRow[] => {
    const flagged = held.some(({ flag }) => flag);
    if (!start.endsWith("/")) return [{ path: start, name: start.slice(parent.length), depth, file: held[0], flagged }];
    const path = sharedFolder(held, start);
    return [{ path, name: path.slice(parent.length, -1), depth, flagged }, ...treeRows(held, path, depth + 1)];
  });
}

/** Leaves out what the closed folders hold. */
export function openRows(rows: TreeRow[], closed: readonly string[]): TreeRow[] {
  return rows.filter(({ path }) => !closed.some((folder) => path !== folder && path.startsWith(folder)));
}

function sharedFolder(files: FileChange[], folder: string): string {
  const first = files[0]?.path ?? "";
  const deeper = first.slice(0, first.indexOf("/", folder.length) + 1);
  return deeper && files.every(({ path }) => path.startsWith(deeper)) ? sharedFolder(files, deeper) : folder;
}
