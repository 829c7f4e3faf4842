import type { Change, Entry } from "@/lib/domain/changes";
import { sha256 } from "@/lib/domain/hash";
import type { Mirror } from "./mirror";
import { inMirror } from "./places";
import { fields, gitBytes, type Place } from "./run";

interface Diff {
  changes: Change[];
  diffSha: string;
}

/** The diff SHA is defined as the SHA-256 of this command's output, so that anyone can recompute it. */
export const RAW_DIFF = ["diff-tree", "-r", "-z", "--raw", "--no-renames", "--no-abbrev", "--ignore-submodules=none"];

const PATCH = ["diff-tree", "-r", "--patch", "--no-renames", "--full-index", "--ignore-submodules=none"];

export function diffTrees(mirror: Mirror, base: string, tree: string): Promise<Diff> {
  return diffIn(inMirror(mirror), base, tree);
}

export async function diffIn(place: Place, base: string, tree: string): Promise<Diff> {
  const raw = await gitBytes(place, [...RAW_DIFF, base, tree, "--"]);
  return { changes: parseChanges(fields(raw)), diffSha: sha256(raw) };
}

export async function patchOf(mirror: Mirror, base: string, tree: string): Promise<string> {
  return (await gitBytes(inMirror(mirror), [...PATCH, base, tree, "--"])).toString();
}

export async function lineCounts(
  mirror: Mirror,
  base: string,
  tree: string,
): Promise<Map<string, { added: number; removed: number }>> {
  const raw = await gitBytes(inMirror(mirror), [
    "diff-tree",
    "-r",
    "-z",
    "--numstat",
    "--no-renames",
    base,
    tree,
    "--",
  ]);
  const rows = fields(raw).map((row) => row.split("\t"));
  // A binary file has dashes for counts.
  return new Map(
    rows.map(([added, removed, ...path]) => [
      path.join("\t"),
      { added: Number(added) || 0, removed: Number(removed) || 0 },
    ]),
  );
}

/** `--raw -z` alternates `:MODE MODE OID OID STATUS` with the path. */
export function parseChanges(raw: string[]): Change[] {
  return raw.flatMap((path, index) => {
    if (index % 2 === 0) return [];
    const [modeBefore, modeAfter, oidBefore, oidAfter] = raw[index - 1]?.slice(1).split(" ") ?? [];
    return { path, before: entryOf(modeBefore, oidBefore), after: entryOf(modeAfter, oidAfter) };
  });
}

export function entryOf(mode = "", oid = ""): Entry | null {
  return mode === "000000" ? null : { mode, oid };
}
