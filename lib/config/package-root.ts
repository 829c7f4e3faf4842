import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { perProcess } from "./per-process";

/**
 * The folder that holds our package.json, whether this runs as source or from a bundle in `dist`.
 * Next fixes `import.meta.url` when it builds, so its bundles take the answer of the command that started them.
 */
export const packageRoot: string = perProcess("packageRoot", () => findRoot(dirname(fileURLToPath(import.meta.url))));

/** A self-contained bundle of a `*.program.ts` file, which a sandbox can run without our other files. */
export function programPath(name: string): string {
  return join(packageRoot, "dist", "programs", `${name}.mjs`);
}

function findRoot(folder: string): string {
  return existsSync(join(folder, "package.json")) || folder === dirname(folder) ? folder : findRoot(dirname(folder));
}
