import type { Change } from "@/lib/domain/changes";
import { diffIn, diffTrees } from "./diff";
import { exclusively } from "./exclusive";
import type { Mirror } from "./mirror";
import { inCheckout } from "./places";
import { git, tryGit, withConfig } from "./run";
import { isBeingRebased, requireBranch } from "./user/branch";
import { signsCommits, writeCommit } from "./user/commit";
import { fastForward, notMoved } from "./user/fast-forward";
import { operationFault, refuseDirtyFiles, refuseLocks, refuseOperation } from "./user/obstacles";

/** Puts one commit of `tree` on the user's local branch, if that is still at `tipCommit`. */
export function landCommit(
  mirror: Mirror,
  { branch, tipCommit, tree, message }: { branch: string; tipCommit: string; tree: string; message: string },
): Promise<{ commit: string } | { moved: true }> {
  const { source } = mirror;
  return exclusively(source, async () => {
    const [first, signed, { changes }] = await Promise.all([
      requireBranch(source, branch),
      signsCommits(source),
      diffTrees(mirror, tipCommit, tree),
    ]);
    if (first.commit !== tipCommit) return { moved: true };
    const commit = await writeCommit(mirror, { parent: tipCommit, tree, message }, signed);
    // Signing can take a while, and a fast-forward also lands on a rewound branch, or on whichever is checked out by
    // then. So the last look before the move must find the branch as it was when the way was checked.
    for (let checked = first; ; ) {
      await refuseObstacles(source, branch, checked.checkout, changes);
      const now = await requireBranch(source, branch);
      if (now.commit !== tipCommit) return { moved: true };
      if (now.checkout === checked.checkout) {
        if (now.checkout) await fastForward(now.checkout, branch, commit);
        else if (!(await swapRef(source, branch, tipCommit, commit))) return { moved: true };
        return { commit };
      }
      checked = now;
    }
  });
}

/** The commit that an interrupted landing made, if it got that far. Trailers alone prove nothing: anyone can write them. */
export async function findLanded(
  { source }: Mirror,
  { branch, baseCommit, taskId, diffSha }: { branch: string; baseCommit: string; taskId: string; diffSha: string },
): Promise<{ commit: string; tree: string } | null> {
  const place = withConfig(inCheckout(source), { "trailer.separators": ":" });
  const tip = await requireBranch(source, branch);
  const format = "--format=%H %T %P%n%(trailers:only,unfold)%x00";
  const filter = ["--min-parents=1", "--max-parents=1", "--fixed-strings", `--grep=${diffSha}`];
  // The base is missing where the branch was rewritten and its old commits pruned.
  const range = ["--ignore-missing", tip.commit, `^${baseCommit}`, "--"];
  const records = await git(place, ["rev-list", "--no-commit-header", format, ...filter, ...range]);
  for (const record of records.split("\0")) {
    const [ids = "", ...trailers] = record.trim().split("\n");
    const [commit = "", tree = "", parent = ""] = ids.split(" ");
    if (!trailers.includes(`Task: ${taskId}`) || !trailers.includes(`Diff-SHA: ${diffSha}`)) continue;
    if ((await diffIn(place, parent, tree)).diffSha === diffSha) return { commit, tree };
  }
  return null;
}

async function refuseObstacles(
  source: string,
  branch: string,
  checkout: string | null,
  changes: Change[],
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const checks = checkout
    ? [
        refuseOperation(checkout, branch),
        refuseLocks(checkout, ["index", "HEAD", ref]),
        refuseDirtyFiles(checkout, changes),
      ]
    : [refuseRebase(source, branch), refuseLocks(source, [ref])];
  // In the order above, not the order of arrival: a merge in progress explains its dirty files.
  for (const check of await Promise.allSettled(checks)) if (check.status === "rejected") throw check.reason;
}

async function refuseRebase(source: string, branch: string): Promise<void> {
  if (await isBeingRebased(source, branch)) throw operationFault("rebase", branch);
}

async function swapRef(source: string, branch: string, from: string, to: string): Promise<boolean> {
  const args = ["update-ref", "-m", "countersign: land", `refs/heads/${branch}`, to, from];
  const outcome = await tryGit(inCheckout(source), args);
  if (outcome.exitCode === 0) return true;
  if ((await requireBranch(source, branch)).commit !== from) return false;
  throw notMoved(branch, outcome);
}
