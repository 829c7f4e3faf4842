import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { BuildJob } from "../job";
import { findGradleBuild, isAside, maxDepth } from "./find";

/** Where in `root` the job's build is: the folder that the settings name, or else the one that is found. */
export async function buildFolder({ toolchain }: Pick<BuildJob, "toolchain">, root: string): Promise<string> {
  const named = toolchain?.kind === "gradle" ? toolchain.folder : undefined;
  if (named) return named;
  return findGradleBuild(await filesIn(root, "", 0)) ?? findGradleBuild(await filesIn(root, "", maxDepth)) ?? "";
}

async function filesIn(root: string, folder: string, depth: number): Promise<string[]> {
  const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => []);
  const found = entries.map((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return [path];
    return depth > 0 && !isAside(entry.name) ? filesIn(root, path, depth - 1) : [];
  });
  return (await Promise.all(found)).flat();
}
