// The worker's hands in folders that a build could write. Nothing here follows a link that a build left.
import { constants } from "node:fs";
import { type FileHandle, lstat, mkdir, open, readdir, realpath, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { Fault } from "@/lib/domain/reasons";

export async function remove(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true }).catch(async () => {
    // A test or an agent may leave a folder that its owner cannot enter, or one nested too deep for Node to name.
    if ((await lstat(path)).isDirectory()) await execa("chmod", ["-R", "u+rwX", path], { reject: false });
    await execa("rm", ["-rf", path]);
  });
}

export async function recreate(folder: string): Promise<void> {
  await remove(folder);
  await mkdir(folder, { recursive: true });
}

/** Keeps the folder itself, which is mounted in a sandbox. */
export async function empty(folder: string): Promise<void> {
  await Promise.all((await readdir(folder)).map((name) => remove(join(folder, name))));
}

export async function writeInside(folder: string, path: string, content: string | Buffer): Promise<void> {
  let parent = folder;
  for (const name of path.split("/").slice(0, -1)) {
    parent = join(parent, name);
    const found = await lstat(parent).catch(() => undefined);
    if (!found) await mkdir(parent);
    else if (!found.isDirectory()) {
      throw new Fault(
        "setup.copy-files",
        `${path} cannot be given to the build, because ${name} is not a folder in this tree; restore that folder, or change copyFiles.`,
      );
    }
  }
  await remove(join(folder, path));
  await writeFile(join(folder, path), content, { flag: "wx" });
}

/** Empty unless it is a plain file. */
export async function readPlainFile(path: string, maxBytes: number): Promise<string> {
  const bytes = await withPlainFile(path, (size, read) => {
    if (size <= maxBytes) return read();
    throw new Fault("limit.report", `The build's report is over ${maxBytes / 1e6} MB; run fewer tests in one build.`);
  });
  return bytes?.toString() ?? "";
}

/** Calls `use` only for a plain file with no link anywhere in its path. `read` gives at most `size` bytes. */
export function withPlainFile(
  path: string,
  use: (size: number, read: () => Promise<Buffer>) => Promise<Buffer> | undefined,
): Promise<Buffer | undefined> {
  return whenPlain(path, constants.O_RDONLY, async (file, size) =>
    use(size, async () => {
      const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(size) });
      return buffer.subarray(0, bytesRead);
    }),
  );
}

/** Does nothing unless it is a plain file with no link anywhere in its path. */
export async function rewritePlainFile(path: string, bytes: Buffer): Promise<void> {
  await whenPlain(path, constants.O_WRONLY, async (file) => {
    await file.writeFile(bytes);
    await file.truncate(bytes.length);
  });
}

async function whenPlain<T>(
  path: string,
  access: number,
  use: (file: FileHandle, size: number) => Promise<T>,
): Promise<T | undefined> {
  const file = await open(path, access | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(() => undefined);
  if (!file) return undefined;
  try {
    // A daemon or an agent still runs, and could swap a folder for a link. Linux tells where the open file really is.
    const opened = await realpath(process.platform === "linux" ? `/proc/self/fd/${file.fd}` : path).catch(() => "");
    const found = await file.stat();
    return opened === path && found.isFile() ? await use(file, found.size) : undefined;
  } finally {
    await file.close();
  }
}
