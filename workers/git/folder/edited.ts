import { lstat, readFile, rm } from "node:fs/promises";
import { SYMLINK } from "@/lib/domain/changes";
import { parseChanges } from "../diff";
import { fields, git, gitBytes, type Place } from "../run";
import { type BytePath, onDisk, pathList } from "./listing";

/**
 * Those of `files` that differ from what was checked out. Git also suspects a file that was only touched, and adding
 * one that was committed with CRLF would change its line ends, so suspects are compared with a fresh copy.
 */
export async function editedFiles(place: Place, files: Set<BytePath>, scratch: string): Promise<BytePath[]> {
  const raw = await gitBytes(place, ["diff-files", "--raw", "-z", "--ignore-submodules=all"]);
  const suspects = parseChanges(fields(raw, "latin1")).filter(({ path }) => files.has(path));
  const comparable = suspects
    .filter(({ before, after }) => before?.mode === after?.mode && before?.mode !== SYMLINK)
    .map(({ path }) => path);
  const untouched = await sameAsCheckedOut(place, comparable, scratch);
  return suspects.map(({ path }) => path).filter((path) => !untouched.has(path));
}

async function sameAsCheckedOut(place: Place, paths: BytePath[], scratch: string): Promise<Set<BytePath>> {
  const same = new Set<BytePath>();
  if (paths.length === 0) return same;
  await git(place, ["checkout-index", "--force", `--prefix=${scratch}/`, "-z", "--stdin"], { input: pathList(paths) });
  for (const path of paths) {
    if (await sameBytes(onDisk(place.cwd, path), onDisk(scratch, path))) same.add(path);
  }
  await rm(scratch, { recursive: true });
  return same;
}

async function sameBytes(file: Buffer, copy: Buffer): Promise<boolean> {
  const [found, expected] = await Promise.all([lstat(file), lstat(copy)]);
  if (!found.isFile() || found.size !== expected.size) return false;
  return (await readFile(file)).equals(await readFile(copy));
}
