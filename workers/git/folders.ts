import { existsSync } from "node:fs";
import { link, lstat, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { Fault } from "@/lib/domain/reasons";
import { exclusively } from "./exclusive";
import { fill } from "./fill/fill";
import { type Filling, unfill } from "./fill/unfill";
import { editedFiles } from "./folder/edited";
import { type BytePath, onDisk, parseLayout, pathList, readable } from "./folder/listing";
import { prune } from "./folder/prune";
import { survey } from "./folder/survey";
import type { Mirror } from "./mirror";
import { inFolder } from "./places";
import { fields, git, gitBytes } from "./run";

const MAX_FILE_MB = 50;
const FILLING = "filling.json";

/** Makes `folder` exactly `tree`, filled, writing only what differs. Of all that is untracked, only the root `.gradle` stays. */
export function checkoutTree(mirror: Mirror, tree: string, folder: string, stateFolder: string): Promise<void> {
  const [root, index] = [resolve(folder), resolve(stateFolder, "index")];
  return exclusively(root, async () => {
    const { listing, tree: filled, ...filling } = await fill(mirror, tree);
    if (!(await isFolder(root))) await rm(root, { force: true });
    await Promise.all([root, stateFolder].map((path) => mkdir(path, { recursive: true })));
    await Promise.all([
      prune(root, parseLayout(listing)),
      dropIndexOnNewAttributes(index, listing),
      rm(`${index}.lock`, { force: true }),
      writeFile(resolve(stateFolder, FILLING), JSON.stringify({ ...filling, original: tree } satisfies Filling)),
    ]);
    await git(inFolder(mirror, root, index), ["read-tree", "--reset", "-u", filled]);
  });
}

/** The folder as a tree. Each snapshot starts from the last checkout's index, so none depends on an earlier one. */
export function snapshotFolder(mirror: Mirror, folder: string, stateFolder: string): Promise<string> {
  const [root, scratch] = [resolve(folder), resolve(stateFolder, "snapshot")];
  return exclusively(root, async () => {
    if (!(await isFolder(root))) throw new Fault("scope.workspace", `The folder ${root} is gone; redo the task.`);
    const place = inFolder(mirror, root, await scratchIndex(resolve(stateFolder, "index"), scratch));
    const layout = parseLayout(await gitBytes(place, ["ls-files", "--stage", "-z"]));
    const filling: Filling = JSON.parse(await readFile(resolve(stateFolder, FILLING), "utf8"));
    const checkedOut = (filling.usesLfs || filling.submodules.length > 0) && (await git(place, ["write-tree"]));
    const files = await survey(place, layout);
    const [gone, added]: [BytePath[], BytePath[]] = [[], []];
    for (const [path, kind] of layout) if ((kind === "file" || kind === "symlink") && !files.has(path)) gone.push(path);
    for (const path of files) if ((layout.get(path) ?? "folder") === "folder") added.push(path);
    await update(["--force-remove"], gone);
    const changed = [...added, ...(await editedFiles(place, files, join(scratch, "files")))];
    await Promise.all(changed.map((path) => refuseLargeFile(root, path)));
    await update(["--add", "--replace", "--remove"], changed);
    const snapshot = await git(place, ["write-tree"]);
    return checkedOut ? unfill(mirror, filling, checkedOut, snapshot) : snapshot;

    async function update(options: string[], paths: BytePath[]): Promise<void> {
      if (paths.length > 0) await git(place, ["update-index", ...options, "-z", "--stdin"], { input: pathList(paths) });
    }
  });
}

async function isFolder(path: string): Promise<boolean> {
  return (await lstat(path).catch(() => null))?.isDirectory() ?? false;
}

/** New attributes can change how an unchanged file is written, which git does not notice. */
async function dropIndexOnNewAttributes(index: string, listing: Buffer): Promise<void> {
  const record = `${index}.attributes`;
  const attributes = fields(listing, "latin1")
    .filter((row) => row.endsWith(".gitattributes"))
    .join("\0");
  if (attributes === (await readFile(record, "utf8").catch(() => null))) return;
  await rm(index, { force: true });
  await writeFile(record, attributes);
}

/** A hard link keeps the index's timestamp, by which git catches edits made in the second of the checkout. */
async function scratchIndex(index: string, scratch: string): Promise<string> {
  const copy = join(scratch, "index");
  await rm(scratch, { recursive: true, force: true });
  await mkdir(scratch, { recursive: true });
  if (existsSync(index)) await link(index, copy);
  return copy;
}

async function refuseLargeFile(root: string, path: BytePath): Promise<void> {
  const found = await lstat(onDisk(root, path)).catch(() => null);
  if (!found || found.size <= MAX_FILE_MB * 1024 * 1024) return;
  throw new Fault("limit.file_size", `${readable(path)} is over the limit of ${MAX_FILE_MB} MB; remove or shrink it.`);
}
