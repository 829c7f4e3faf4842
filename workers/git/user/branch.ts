import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { Fault } from "@/lib/domain/reasons";
import { inCheckout } from "../places";
import { git } from "../run";

export interface Branch {
  commit: string;
  tree: string;
  /** The work tree, main or linked, that has the branch checked out. */
  checkout: string | null;
}

const FORMAT = "--format=%(refname)%00%(objectname)%00%(tree)%00%(HEAD)%00%(worktreepath)";

export async function readBranch(source: string, name: string): Promise<Branch | null> {
  const ref = `refs/heads/${name}`;
  const row = await git(inCheckout(source), ["for-each-ref", "--count=1", FORMAT, ref]);
  const [found, commit = "", tree = "", head, worktree = ""] = row.split("\0");
  if (found !== ref) return null;
  // Git misnames the main work tree when its git folder is kept elsewhere, and still lists one that was deleted.
  return { commit, tree, checkout: head === "*" ? source : existsSync(worktree) ? worktree : null };
}

export async function requireBranch(source: string, name: string): Promise<Branch> {
  const branch = await readBranch(source, name);
  if (branch) return branch;
  throw missingBranch(source, name, "restore it, or choose another target branch");
}

export function missingBranch(source: string, name: string, fix: string): Fault {
  return new Fault("setup.branch", `${source} has no branch "${name}"; ${fix}.`);
}

/** A rebase detaches HEAD, so its branch looks free; moving it would fail the rebase, and an abort would move it back. */
export async function isBeingRebased(source: string, name: string): Promise<boolean> {
  const common = await git(inCheckout(source), ["rev-parse", "--path-format=absolute", "--git-common-dir"]);
  const linked = await readdir(join(common, "worktrees")).catch(() => []);
  const records = [common, ...linked.map((id) => join(common, "worktrees", id))].flatMap((gitDir) =>
    ["rebase-merge/head-name", "rebase-merge/update-refs", "rebase-apply/head-name"].map((file) => join(gitDir, file)),
  );
  const contents = await Promise.all(records.map((file) => readFile(file, "utf8").catch(() => "")));
  return contents.some((content) => content.split("\n").includes(`refs/heads/${name}`));
}
