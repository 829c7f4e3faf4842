import { existsSync } from "node:fs";
import { cp, mkdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { checkoutTree } from "@/workers/git/folders";
import type { Mirror } from "@/workers/git/mirror";
import { inCheckout, unconfigured } from "@/workers/git/places";
import { git, tryGit } from "@/workers/git/run";
import { remove } from "@/workers/toolchains/files";
import type { BuildJob } from "@/workers/toolchains/job";

const author = "Countersign <build@example.com> 1000000000 +0000";
const emptyCommit = `commit refs/heads/main\ncommitter ${author}\ndata 0\n\n`;

/**
 * Many builds ask git for their version, and fail outside a repository. They get one with two empty commits, the first
 * under the user's latest tag. The real history may hold secrets, and would let one tree build in two ways.
 */
export function checkoutForBuild(mirror: Mirror, tree: string): BuildJob["checkout"] {
  return async (folder, state) => {
    // Copied aside, where no build can swap a folder for a link meanwhile.
    const [copy] = await Promise.all([copyHistory(mirror, state), checkoutTree(mirror, tree, folder, state)]);
    await rename(copy, join(folder, ".git"));
  };
}

async function copyHistory(mirror: Mirror, state: string): Promise<string> {
  const [history, copy] = [join(state, "history"), join(state, "history-copy")];
  if (!existsSync(history)) await createHistory(history, mirror.source);
  await cp(join(history, ".git"), copy, { recursive: true });
  return copy;
}

async function createHistory(folder: string, checkout: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const [described] = await Promise.all([
    tryGit(inCheckout(checkout), ["describe", "--tags", "--abbrev=0"]),
    git(unconfigured(folder), ["init", "--initial-branch=main"]),
  ]);
  const name = described.stdout.toString().trim();
  const tag = name && `tag ${name}\nfrom refs/heads/main\ntagger ${author}\ndata 0\n\n`;
  await git(unconfigured(folder), ["fast-import"], { input: emptyCommit + tag + emptyCommit });
  await remove(join(folder, ".git", "hooks"));
}
