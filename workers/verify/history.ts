import { type Claims, claimsIn } from "@/lib/attest/claims";
import { sha256 } from "@/lib/domain/hash";
import { RAW_DIFF } from "@/workers/git/diff";
import { fields, git, gitBytes, type Place } from "@/workers/git/run";

// Each function here is one call to git, however many commits it is given.

export interface Commit {
  id: string;
  tree: string;
  parents: string[];
  title: string;
  claims: Claims;
}

/** Oldest first. */
export async function listCommits(place: Place, revisions: string[], filter: string[] = []): Promise<Commit[]> {
  const format = ["--no-commit-header", "--format=%H %T %P%n%B%x00"];
  const args = ["rev-list", "--topo-order", "--reverse", ...format, ...filter, "--stdin"];
  return fields(await gitBytes(place, args, { input: lines(revisions) })).map((entry) => {
    const [ids = "", ...message] = entry.trimStart().split("\n");
    const [id = "", tree = "", ...parents] = ids.trim().split(" ");
    return { id, tree, parents, title: message[0] ?? "", claims: claimsIn(message.join("\n")) };
  });
}

/** The diff SHA of each commit against its first parent. */
export async function diffShas(place: Place, commits: Commit[]): Promise<Map<string, string>> {
  const input = lines(commits.map(({ id, parents }) => [id, ...parents.slice(0, 1)].join(" ")));
  const output = await gitBytes(place, [...RAW_DIFF, "--stdin", "--always", "--root"], { input });
  // A commit's ID, then pairs of `:MODES IDS STATUS` and path. Latin-1 keeps each byte of a path as it is.
  const diffs = output.toString("latin1").matchAll(/([0-9a-f]+)\0((?::[^\0]+\0[^\0]+\0)*)/gy);
  return new Map([...diffs].map(([, id = "", raw = ""]) => [id, sha256(Buffer.from(raw, "latin1"))]));
}

/** The merges that are just what git makes of their two parents, and so bring no change of their own. */
export async function cleanMerges(place: Place, commits: Commit[]): Promise<Set<string>> {
  const merges = commits.filter(({ parents }) => parents.length === 2).map(({ id }) => id);
  if (merges.length === 0) return new Set();
  // Only a patch names a conflict that was resolved by keeping what git left, as with a binary or a deleted file.
  const args = [
    "log",
    "--no-walk",
    "--remerge-diff",
    "--patch",
    "--no-textconv",
    "--no-ext-diff",
    "--ignore-submodules=none",
    "--format=%x00%H",
    "--stdin",
  ];
  const entries = (await git(place, args, { input: lines(merges) })).split("\0").map((entry) => entry.trim());
  const edited = new Set(entries.map((entry) => /^([0-9a-f]+)\s/.exec(entry)?.[1]));
  return new Set(merges.filter((id) => !edited.has(id)));
}

function lines(items: string[]): string {
  return items.map((item) => `${item}\n`).join("");
}
