import type { Dirent } from "node:fs";
import { readdir } from "node:fs/promises";
import { GITLINK, SYMLINK } from "@/lib/domain/changes";
import { fields } from "../run";

/** A path inside a folder, one character for each byte, so that a name that is not UTF-8 survives. */
export type BytePath = string;

export type Kind = "file" | "symlink" | "folder" | "gitlink" | "special";

/** What a tree expects at each path, its folders included. */
export type Layout = Map<BytePath, Kind>;

export interface Found {
  path: BytePath;
  name: BytePath;
  kind: Kind;
}

/** Gradle's state for the project, which keeps builds warm. */
export function isBuildState({ path, kind }: Found, layout: Layout): boolean {
  return path === ".gradle" && kind === "folder" && !layout.has(path);
}

/** Reads the output of `ls-tree -r -z` or `ls-files --stage -z`. */
export function parseLayout(listing: Buffer): Layout {
  const layout: Layout = new Map();
  for (const row of fields(listing, "latin1")) {
    const path = row.slice(row.indexOf("\t") + 1);
    layout.set(path, row.startsWith(GITLINK) ? "gitlink" : row.startsWith(SYMLINK) ? "symlink" : "file");
    for (let above = parentOf(path); above && !layout.has(above); above = parentOf(above)) layout.set(above, "folder");
  }
  return layout;
}

export async function entriesOf(root: string, folder: BytePath): Promise<Found[]> {
  const entries = await readdir(onDisk(root, folder), { withFileTypes: true, encoding: "latin1" });
  return entries.map((entry) => ({
    path: folder ? `${folder}/${entry.name}` : entry.name,
    name: entry.name,
    kind: kindOf(entry),
  }));
}

export function onDisk(root: string, path: BytePath): Buffer {
  return Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, "latin1")]);
}

export function readable(path: BytePath): string {
  return Buffer.from(path, "latin1").toString();
}

/** Input for `-z --stdin`. */
export function pathList(paths: BytePath[]): Buffer {
  return Buffer.from(paths.map((path) => `${path}\0`).join(""), "latin1");
}

function parentOf(path: BytePath): BytePath {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

function kindOf(entry: Dirent): Kind {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "folder";
  return entry.isSymbolicLink() ? "symlink" : "special";
}
