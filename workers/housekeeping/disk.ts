import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";

export const DAY_MS = 86_400_000;

/** Full paths. A link has no entries, so nothing that is listed lies outside `folder`. */
export async function entriesOf(folder: string): Promise<string[]> {
  const found = await lstat(folder).catch(() => null);
  return found?.isDirectory() ? (await readdir(folder)).map((name) => join(folder, name)) : [];
}

/** `du` follows no link, and gives its total even when files vanish under it. */
export async function megabytesIn(folder: string): Promise<number> {
  const { stdout } = await execa("du", ["-sk", folder], { reject: false, stderr: "ignore" });
  return (Number.parseInt(stdout, 10) || 0) / 1024;
}
