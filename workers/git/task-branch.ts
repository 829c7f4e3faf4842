import { appendFile, mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { sha256 } from "@/lib/domain/hash";
import { taskBranch } from "@/lib/domain/publication/publication";
import { Fault } from "@/lib/domain/reasons";
import { exclusively } from "./exclusive";
import type { Mirror } from "./mirror";
import { inCheckout } from "./places";
import { causeOf, git, tryGit } from "./run";
import { type Branch, isBeingRebased, readBranch } from "./user/branch";
import { signsCommits, writeCommit } from "./user/commit";

interface Work {
  taskId: string;
  baseCommit: string;
  tree: string;
  message: string;
}

/** Leaves the accepted commit on `countersign/<taskId>`, signed if the user signs. A second call makes no second commit. */
export async function landOnTaskBranch(mirror: Mirror, work: Work): Promise<{ commit: string }> {
  const moved = await showTaskBranch(mirror, work, await signsCommits(mirror.source));
  if ("commit" in moved) return moved;
  throw new Fault(
    "landing.branch_in_use",
    `${moved.kept} Switch away from it, or rename it if it holds your work, then retry.`,
  );
}

/** Points `countersign/<taskId>` at one commit of the task's work, so that people can try it. */
export function showTaskBranch(
  mirror: Mirror,
  { taskId, baseCommit, tree, message }: Work,
  signed = false,
): Promise<{ branch: string; commit: string } | { kept: string }> {
  const [branch, place] = [taskBranch(taskId), inCheckout(mirror.source)];
  const content = sha256(`${baseCommit} ${tree} ${message}`);
  return exclusively(mirror.source, async () => {
    const [{ current, written, inUse }, base] = await Promise.all([
      examine(mirror, taskId),
      tryGit(place, ["cat-file", "-e", baseCommit]),
    ]);
    if (current && written.get(current.commit) === content) return { branch, commit: current.commit };
    const obstacle = inUse ?? (base.exitCode === 0 ? null : "the task's base commit is no longer in the repository");
    if (obstacle) return { kept: `${branch} was not moved, because ${obstacle}.` };
    const commit = await writeCommit(mirror, { parent: baseCommit, tree, message }, signed);
    // Recorded before the branch moves, so that after a crash either position is known to be ours.
    await remember(mirror, taskId, `${commit} ${content}`);
    const move = await tryGit(place, [
      "update-ref",
      "--no-deref",
      `refs/heads/${branch}`,
      commit,
      current?.commit ?? "",
    ]);
    if (move.exitCode === 0) return { branch, commit };
    return { kept: `${branch} was not moved, because git refused (${causeOf(move.stderr)}).` };
  });
}

/** For a mirror that was lost: a branch whose one commit on the base has exactly the sealed tree is ours again. */
export async function adoptTaskBranch(
  mirror: Mirror,
  { taskId, baseCommit, tree }: Omit<Work, "message">,
): Promise<string | null> {
  const current = await readBranch(mirror.source, taskBranch(taskId));
  if (current?.tree !== tree) return null;
  if ((await git(inCheckout(mirror.source), ["rev-parse", `${current.commit}^@`])) !== baseCommit) return null;
  await remember(mirror, taskId, `${current.commit} adopted`);
  return current.commit;
}

/** Leaves a branch that a person is using. */
export function dropTaskBranch(mirror: Mirror, taskId: string): Promise<void> {
  return exclusively(mirror.source, async () => {
    const { current, inUse } = await examine(mirror, taskId);
    if (inUse) return;
    const ref = `refs/heads/${taskBranch(taskId)}`;
    if (current) await git(inCheckout(mirror.source), ["update-ref", "--no-deref", "-d", ref, current.commit]);
    await rm(recordOf(mirror, taskId), { force: true });
  });
}

interface Standing {
  current: Branch | null;
  /** Each commit that we put on the branch, with a hash of what it was made from. */
  written: Map<string, string>;
  inUse: string | null;
}

async function examine(mirror: Mirror, taskId: string): Promise<Standing> {
  const [current, rebasing, record] = await Promise.all([
    readBranch(mirror.source, taskBranch(taskId)),
    isBeingRebased(mirror.source, taskBranch(taskId)),
    readFile(recordOf(mirror, taskId), "utf8").catch(() => ""),
  ]);
  const written = new Map(record.split("\n").map((line) => line.split(" ") as [string, string]));
  if (current?.checkout) return { current, written, inUse: `it is checked out in ${current.checkout}` };
  if (rebasing) return { current, written, inUse: "it is being rebased" };
  const isOurs = !current || written.has(current.commit);
  return { current, written, inUse: isOurs ? null : "it holds commits that Countersign did not make" };
}

async function remember(mirror: Mirror, taskId: string, line: string): Promise<void> {
  const record = recordOf(mirror, taskId);
  await mkdir(dirname(record), { recursive: true });
  await appendFile(record, `\n${line}`, { flush: true });
}

function recordOf({ gitDir }: Mirror, taskId: string): string {
  return join(gitDir, "task-branches", taskId);
}
