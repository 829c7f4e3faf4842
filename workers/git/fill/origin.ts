import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { asUser, inCheckout } from "../places";
import { git } from "../run";

/** One of the user's repositories: their checkout, or a submodule of it. */
export interface Origin {
  gitDir: string;
  /** Where it is, or would be, checked out. */
  folder: string;
}

/** Null when the user has not initialised it. It may be there without a checkout, as on a branch that lacks it. */
export async function submoduleOf(parent: Origin, path: string, name?: string): Promise<Origin | null> {
  const folder = join(parent.folder, path);
  if (existsSync(join(folder, ".git"))) return originAt(folder);
  const gitDir = name && !name.split("/").includes("..") && join(parent.gitDir, "modules", name);
  return gitDir && existsSync(gitDir) ? { gitDir, folder } : null;
}

export async function lfsFolderOf({ gitDir }: Origin): Promise<string> {
  const { env, ...place } = asUser(gitDir);
  const inGitDir = { ...place, env: { ...env, GIT_DIR: gitDir, GIT_WORK_TREE: gitDir } };
  return resolve(gitDir, await git(inGitDir, ["config", "--type=path", "--default=lfs", "lfs.storage"]), "objects");
}

export async function originAt(folder: string): Promise<Origin> {
  return { gitDir: resolve(folder, await git(inCheckout(folder), ["rev-parse", "--git-common-dir"])), folder };
}
