import { sha256 } from "@/lib/domain/hash";
import { Fault } from "@/lib/domain/reasons";
import { inCheckout } from "../places";
import { git, tryGit } from "../run";
import { remoteFault } from "./faults";
import { type Remote, reach, withRefsOf } from "./reach";

/** Only the one ref moves. The user's own view of the remote stays, since `--force-with-lease` relies on it. */
const ONLY_THIS = ["--refmap=", "--no-tags", "--no-prune", "--no-write-fetch-head", "--no-recurse-submodules"];

/** The tip of a branch as it is on the remote now. Its commits are then in the user's repository. */
export function fetchBranch(remote: Remote, branch: string): Promise<{ commit: string; tree: string }> {
  const into = `refs/countersign/tips/${sha256(`${remote.name} ${branch}`).slice(0, 16)}`;
  return withRefsOf(remote, async () => {
    if (!(await fetchRef(remote, `refs/heads/${branch}`, into))) {
      const fix = "push it there, or choose another target branch";
      throw new Fault("setup.branch", `${remote.name} has no branch "${branch}"; ${fix}.`);
    }
    const ids = await git(inCheckout(remote.source), ["rev-parse", into, `${into}^{tree}`]);
    const [commit = "", tree = ""] = ids.split("\n");
    return { commit, tree };
  });
}

/** False when the remote has no such ref. */
export async function fetchRef(remote: Remote, ref: string, into: string): Promise<boolean> {
  const outcome = await reach(remote, ["fetch", "--quiet", ...ONLY_THIS, remote.name, `+${ref}:${into}`]);
  if (outcome.exitCode === 0) return true;
  if (outcome.stderr.includes("couldn't find remote ref")) return false;
  throw remoteFault(remote, outcome);
}

export async function isAncestor(source: string, commit: string, of: string): Promise<boolean> {
  return (await tryGit(inCheckout(source), ["merge-base", "--is-ancestor", commit, of])).exitCode === 0;
}
