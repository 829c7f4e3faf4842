import { existsSync, realpathSync } from "node:fs";
import { sep } from "node:path";

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Mounts go where a path really is, and one for a missing path would leave a placeholder file behind. */
export function realPaths(paths: readonly (string | undefined)[]): string[] {
  return [...new Set(paths.flatMap((path) => (path && existsSync(path) ? [realpathSync.native(path)] : [])))];
}
