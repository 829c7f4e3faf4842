import { existsSync, realpathSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { join, sep } from "node:path";

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Mounts go where a path really is, and one for a missing path would leave a placeholder file behind. */
export function realPaths(paths: readonly (string | undefined)[]): string[] {
  return [...new Set(paths.flatMap((path) => (path && existsSync(path) ? [realpathSync.native(path)] : [])))];
}

/** `HOME`, and the account's own home where that is another folder. */
export function userHomes(): string[] {
  return realPaths([homedir(), accountHome()]).filter((home) => home !== "/");
}

export const gradleUserHome = (): string => process.env.GRADLE_USER_HOME || join(homedir(), ".gradle");
export const androidUserHome = (): string => process.env.ANDROID_USER_HOME || join(homedir(), ".android");

function accountHome(): string | undefined {
  try {
    return userInfo().homedir;
  } catch {
    // A container may run under an ID that has no account.
    return undefined;
  }
}
