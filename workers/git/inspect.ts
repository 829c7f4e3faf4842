import { realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { Fault } from "@/lib/domain/reasons";
import { asUser } from "./places";
import { git, gitFault, tryGit } from "./run";
import { missingBranch } from "./user/branch";
import { requireIdentity } from "./user/commit";
import { namesOf } from "./wording";

/** Checks that tasks can land in the repository at `path`, and finds its root and its target branch. */
export async function inspectRepository(
  path: string,
  targetBranch?: string,
): Promise<{ path: string; targetBranch: string }> {
  const root = await rootOf(await folderAt(path));
  const { branches, current } = await branchesOf(root);
  const likely = targetBranch ? [] : [await remotesDefault(root), "main", "master"];
  const target = targetBranch ?? likely.find((name) => branches.includes(name)) ?? current;
  if (branches.length === 0) {
    throw new Fault("setup.no_commit", `${root} has no commit on any branch; make a first commit there.`);
  }
  const choices = `choose one of ${namesOf(branches)} as the target`;
  if (target === undefined) {
    throw new Fault("setup.branch", `${root} has no main, master or checked-out branch; ${choices}.`);
  }
  if (!branches.includes(target)) throw missingBranch(root, target, choices);
  await requireIdentity(root);
  return { path: root, targetBranch: target };
}

async function folderAt(path: string): Promise<string> {
  const expanded = path.replace(/^~(?=\/|$)/, () => homedir());
  const found = await stat(expanded).catch(() => null);
  if (found?.isDirectory()) return realpath(expanded);
  throw new Fault("setup.folder", `There is no folder at "${path}"; give the path of a git checkout on the runner.`);
}

async function rootOf(folder: string): Promise<string> {
  const outcome = await tryGit(asUser(folder), ["rev-parse", "--show-toplevel"]);
  if (outcome.exitCode === 0) return outcome.stdout.toString().slice(0, -1);
  if (outcome.stderr.includes("not a git repository")) {
    throw new Fault("setup.not_git", `${folder} is not a git repository; choose one that is, or run "git init" there.`);
  }
  if (outcome.stderr.includes("must be run in a work tree")) {
    throw new Fault("setup.not_git", `${folder} has no checked-out files; give the path of a checkout instead.`);
  }
  if (outcome.stderr.includes("dubious ownership")) {
    const fix = "run Countersign as its owner, or add it to git's safe.directory setting";
    throw new Fault("setup.owner", `${folder} belongs to another user; ${fix}.`, outcome.stderr);
  }
  throw gitFault(asUser(folder), "rev-parse", outcome);
}

/** Aliases are left out: landing on one would move a branch of another name. */
async function branchesOf(root: string): Promise<{ branches: string[]; current?: string }> {
  const format = "--format=%(if)%(symref)%(then)%(else)%(HEAD)%(refname:lstrip=2)%(end)";
  const lines = (await git(asUser(root), ["for-each-ref", format, "refs/heads"])).split("\n").filter(Boolean);
  return {
    branches: lines.map((line) => line.slice(1)),
    current: lines.find((line) => line.startsWith("*"))?.slice(1),
  };
}

/** As the clone recorded it; empty if it did not. */
async function remotesDefault(root: string): Promise<string> {
  return git(asUser(root), ["for-each-ref", "--format=%(symref:lstrip=3)", "refs/remotes/origin/HEAD"]);
}
