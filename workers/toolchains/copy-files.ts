import { readFile, realpath, stat } from "node:fs/promises";
import { join, relative } from "node:path";
import { Fault } from "@/lib/domain/reasons";
import { isWithin } from "@/workers/sandbox/paths";
import { writeInside } from "./files";
import type { BuildJob } from "./job";

/** Gives a build the untracked files that an admin chose. */
export async function copyFiles({ repository, copyFiles }: BuildJob, tree: string): Promise<void> {
  for (const path of copyFiles) {
    const checkout = await realpath(repository.path);
    const named = join(checkout, path);
    const source = await realpath(named).catch(() => undefined);
    if (!source || !(await stat(source)).isFile()) throw refused(path, `is not a file in ${repository.path}`);
    if (!isWithin(checkout, named) || !isWithin(checkout, source)) throw refused(path, "leads outside the repository");
    await writeInside(tree, relative(checkout, named), await readFile(source));
  }
}

function refused(path: string, cause: string): Fault {
  return new Fault("setup.copy-files", `${path} ${cause}; put the file there, or take it out of copyFiles.`);
}
