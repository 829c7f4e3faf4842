import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { Fault } from "@/lib/domain/reasons";
import { exclusively } from "./exclusive";
import { inCheckout, inMirror, unconfigured } from "./places";
import { git, gitFault, type Outcome, tryGit } from "./run";
import { requireBranch } from "./user/branch";

/**
 * A private bare repository that holds each tip that was fetched, without its history, and every task's objects.
 * No ref protects them, so only `pruneMirror` may collect its garbage.
 */
export interface Mirror {
  gitDir: string;
  /** The user's checkout. */
  source: string;
}

interface Tip {
  commit: string;
  tree: string;
}

/** The last tip fetched, which tells the next fetch what not to send. */
const TIP = "refs/heads/tip";

/** These outrank a tree's own attributes, which could hide text as binary or resolve a conflict by themselves. */
const ATTRIBUTES = "* !diff !merge\n";

/**
 * The sending side runs without the user's settings, under which `requireBranch` has just found the source trusted.
 * It is given a work tree, since a submodule's own may be gone.
 */
const UPLOAD_PACK = "--upload-pack=git -c 'safe.directory=*' --work-tree=. upload-pack";

export async function openMirror(gitDir: string, source: string): Promise<Mirror> {
  const mirror = { gitDir: resolve(gitDir), source: resolve(source) };
  const writtenLast = join(mirror.gitDir, "info", "attributes");
  await exclusively(mirror.gitDir, async () => {
    if (existsSync(writtenLast)) return;
    const format = await git(inCheckout(mirror.source), ["rev-parse", "--show-object-format"]);
    await mkdir(join(mirror.gitDir, "info"), { recursive: true, mode: 0o700 });
    await git(unconfigured(mirror.gitDir, { GIT_TEMPLATE_DIR: "" }), ["init", "--bare", `--object-format=${format}`]);
    await writeFile(writtenLast, ATTRIBUTES, { flush: true });
  });
  return mirror;
}

/** `find` gives the tip as the user's repository holds it. */
export function fetchTip(
  mirror: Mirror,
  branch: string,
  find: (source: string, branch: string) => Promise<Tip> = requireBranch,
): Promise<Tip> {
  return exclusively(mirror.gitDir, async () => {
    const [{ commit, tree }, fetched] = await Promise.all([
      find(mirror.source, branch),
      git(inMirror(mirror), ["for-each-ref", "--format=%(objectname)", TIP]),
    ]);
    if (commit !== fetched) await fetchCommit(mirror, commit);
    return { commit, tree };
  });
}

/** Copies one commit, without its history, from a repository on this machine. */
export function fetchInto(mirror: Mirror, from: string, commit: string, ref: string): Promise<Outcome> {
  return exclusively(mirror.gitDir, () => copyCommit(mirror, from, commit, ref));
}

async function fetchCommit(mirror: Mirror, commit: string): Promise<void> {
  const outcome = await copyCommit(mirror, mirror.source, commit, TIP);
  if (outcome.exitCode === 0) return;
  if (!outcome.stderr.includes("promisor remote")) throw gitFault(inMirror(mirror), "fetch", outcome);
  const fix = "check all of that branch out once, or use a full clone";
  const message = `${mirror.source} is a partial clone that lacks files of the target branch; ${fix}.`;
  throw new Fault("setup.partial_clone", message, outcome.stderr);
}

async function copyCommit(mirror: Mirror, from: string, commit: string, ref: string): Promise<Outcome> {
  const leftByACrash = ["shallow.lock", `${ref}.lock`];
  await Promise.all(leftByACrash.map((lock) => rm(join(mirror.gitDir, lock), { force: true })));
  const options = ["--quiet", "--depth=1", "--no-tags", "--no-write-fetch-head", UPLOAD_PACK];
  return tryGit(inMirror(mirror), ["fetch", ...options, from, `+${commit}:${ref}`]);
}
