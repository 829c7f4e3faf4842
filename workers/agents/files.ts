import { lstat, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";

/**
 * Writes files into the folder `name` of an agent's home, and gives that folder. The agent may have left a link at
 * any of these paths, and we write from outside the sandbox, so none is followed.
 */
export async function layFiles(home: string, name: string, files: Record<string, string>): Promise<string> {
  const folder = join(home, name);
  if (!(await lstat(folder).catch(() => null))?.isDirectory()) {
    await rm(folder, { force: true });
    await mkdir(folder);
  }
  for (const [file, text] of Object.entries(files)) {
    await rm(join(folder, file), { recursive: true, force: true });
    await writeFile(join(folder, file), text, { flag: "wx", mode: 0o600 });
  }
  return folder;
}

/** The entries at a repository's root that match, for the sandbox to mask. */
export async function entriesLike(pattern: RegExp, folder: string): Promise<string[]> {
  return (await readdir(folder)).filter((name) => pattern.test(name)).map((name) => join(folder, name));
}
