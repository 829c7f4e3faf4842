import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import type { Change } from "@/lib/domain/changes";
import { Fault } from "@/lib/domain/reasons";
import { entryOf } from "../diff";
import { inCheckout } from "../places";
import { fields, git, gitBytes } from "../run";
import { namesOf } from "../wording";

const OPERATIONS = {
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  "rebase-apply": "git am",
};

/** An editor's `git status` holds the index lock for a moment; one that outlasts this is taken for stale. */
const LOCK_GRACE_MS = 500;

/** Git tries every pathspec on every file, so past this many a whole status is quicker. */
const MAX_PATHSPECS = 200;

export function operationFault(operation: string, branch: string): Fault {
  return new Fault("landing.busy", `A ${operation} is in progress on ${branch}; finish or abort it, then retry.`);
}

export async function refuseOperation(checkout: string, branch: string): Promise<void> {
  const markers = await gitPaths(checkout, Object.keys(OPERATIONS));
  const operation = Object.values(OPERATIONS)[markers.findIndex((marker) => existsSync(marker))];
  if (operation) throw operationFault(operation, branch);
}

/** Checked ahead, because `git merge` finds a ref locked only once it has changed the files. */
export async function refuseLocks(checkout: string, names: string[]): Promise<void> {
  const locks = (await gitPaths(checkout, names)).map((path) => `${path}.lock`).filter((lock) => existsSync(lock));
  if (locks.length > 0) await setTimeout(LOCK_GRACE_MS);
  const stale = locks.find((lock) => existsSync(lock));
  if (stale) throw new Fault("landing.locked", `${stale} is in the way; if no git is running, delete it, then retry.`);
}

export function dirtyFault(checkout: string, paths: string[]): Fault {
  const message = `Uncommitted work in ${checkout} is in the way (${namesOf(paths)}); commit or move it, then retry.`;
  return new Fault("landing.dirty", message, paths.join("\n"));
}

/** Stricter than `git merge`, which brings back a file that the user has deleted. */
export async function refuseDirtyFiles(checkout: string, changes: Change[]): Promise<void> {
  if (changes.length === 0) return;
  const wanted = new Map(changes.map(({ path, after }) => [path, after]));
  const options = ["--porcelain=v2", "-z", "--no-renames", "-uall", "--ignored", "--ignore-submodules=dirty"];
  const pathspecs = changes.length > MAX_PATHSPECS ? [] : [...wanted.keys()];
  const rows = fields(await gitBytes(inCheckout(checkout), ["status", ...options, "--", ...pathspecs]));
  const dirty = rows.flatMap((row) => {
    const columns = row.split(" ");
    const path = columns.slice({ 1: 8, u: 10 }[row.charAt(0)] ?? 1).join(" ");
    if (row.startsWith("#") || !wanted.has(path)) return [];
    const [staged, after] = [entryOf(columns[4], columns[7]), wanted.get(path)];
    // A landing that was cut off just before it moved the branch leaves exactly its own change staged.
    const isOurs = /^1 .\./.test(row) && staged?.oid === after?.oid && staged?.mode === after?.mode;
    return isOurs ? [] : path;
  });
  if (dirty.length > 0) throw dirtyFault(checkout, [...new Set(dirty)]);
}

async function gitPaths(checkout: string, names: string[]): Promise<string[]> {
  const queries = names.flatMap((name) => ["--git-path", name]);
  return (await git(inCheckout(checkout), ["rev-parse", "--path-format=absolute", ...queries])).split("\n");
}
