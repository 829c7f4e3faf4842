import { lstat, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { isWithin, realPaths, userHomes } from "@/workers/sandbox/paths";
import { writeInside } from "../files";

/** Where the checkout's local.properties says that the Android SDK and NDK are. Its other lines may be secrets. */
export async function sdkFolders(checkout: string): Promise<Record<string, string>> {
  const text = await readFile(join(checkout, "local.properties"), "utf8").catch(() => "");
  const entries = [...text.matchAll(/^[ \t]*((?:sdk|ndk)\.dir)[ \t]*[=:][ \t]*(.+)$/gm)].flatMap(
    ([, key, value = ""]) =>
      realPaths([resolve(checkout, unescapeValue(value))]).map((folder) => [key, folder] as const),
  );
  // Builds may read these folders, so one that holds the home or the checkout is no SDK.
  const secret = realPaths([...userHomes(), checkout]);
  return Object.fromEntries(entries.filter(([, folder]) => !secret.some((path) => isWithin(folder, path))));
}

/** Leaves a file that is tracked, or that `copyFiles` brought, as it is. */
export async function writeLocalProperties(checkout: string, tree: string): Promise<void> {
  const lines = Object.entries(await sdkFolders(checkout)).map(([key, folder]) => `${key}=${escapeValue(folder)}\n`);
  if (lines.length === 0 || (await lstat(join(tree, "local.properties")).catch(() => false))) return;
  await writeInside(tree, "local.properties", lines.join(""));
}

function unescapeValue(value: string): string {
  return value.replace(/\\(?:u([\da-fA-F]{4})|(.))/g, (_, code: string | undefined, plain: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : plain,
  );
}

function escapeValue(value: string): string {
  return value.replace(/[^ -~]|\\/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
