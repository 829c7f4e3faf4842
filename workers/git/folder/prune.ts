import { chmod, rmdir, unlink } from "node:fs/promises";
import { type BytePath, entriesOf, isBuildState, type Layout, onDisk } from "./listing";

/**
 * Removes all that the layout does not expect, without following a symlink.
 * `git clean` would leave every `.git`, FIFO and socket, and whatever is inside a gitlink's folder.
 */
export async function prune(root: string, layout: Layout, folder: BytePath = ""): Promise<void> {
  // A build may have locked us out.
  await chmod(onDisk(root, folder), 0o755);
  const strays = (await entriesOf(root, folder)).filter(
    (found) => !isBuildState(found, layout) && (found.kind === "folder" || found.kind !== layout.get(found.path)),
  );
  await Promise.all(
    strays.map(async ({ path, kind }) => {
      if (kind !== "folder") return unlink(onDisk(root, path));
      await prune(root, layout, path);
      if (layout.get(path) !== "folder" && layout.get(path) !== "gitlink") await rmdir(onDisk(root, path));
    }),
  );
}
