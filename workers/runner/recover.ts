import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { planningPaths } from "@/lib/domain/contract/contract";
import type { ChangesReport } from "@/lib/domain/evidence/reports";
import { Fault, type Reason } from "@/lib/domain/reasons";
import { turnOf } from "@/lib/domain/task/states";
import type { Base, Task } from "@/lib/domain/task/task";
import { getTask } from "@/lib/queries/task";
import { getBlob } from "@/lib/store/blobs";
import { database } from "@/lib/store/database";
import { evidenceJson, evidenceText } from "@/lib/store/evidence";
import type { Job } from "@/lib/store/jobs";
import { loadRepository } from "@/lib/store/repositories";
import { inspectRepository } from "@/workers/git/inspect";
import { findLanded } from "@/workers/git/land";
import { fetchInto, type Mirror, openMirror } from "@/workers/git/mirror";
import { inMirror } from "@/workers/git/places";
import { git, tryGit } from "@/workers/git/run";
import { adoptTaskBranch } from "@/workers/git/task-branch";
import { editTree, writeBlob } from "@/workers/git/trees";
import { faultOf } from "./faults";
import { foldersOf, mirrorFolder } from "./folders";
import { inTurn } from "./locks";

const REF = "refs/heads/recovered";

/** The open tasks whose objects are known to be in this runner's mirrors. */
const whole = new Set<string>();

/**
 * After a restore, or a move from another runner, the mirror lacks a task's objects. They are made again from the
 * repository and the evidence. Git names them by their contents, so only the very trees that were approved will do.
 * Gives the reason if the job cannot run without them.
 */
export async function recoverFor(job: Job): Promise<Reason | undefined> {
  if (!("taskId" in job)) return undefined;
  const task = await getTask(job.taskId);
  const { id, base, startTree, state } = task;
  const hasEnded = turnOf(state) === "final";
  if (!whole.has(id) && base && startTree && state !== "COMPLETED") {
    const fault = await inTurn(`recover ${id}`, () => recover(task, base, startTree)).then(() => undefined, faultOf);
    // An ended task is cleared up all the same, and says what it could not save.
    if (fault && !hasEnded) return fault;
  }
  if (hasEnded) whole.delete(id);
  else whole.add(id);
  return undefined;
}

async function recover(task: Task, base: Base, startTree: string): Promise<void> {
  const { id, path, overrides } = await loadRepository(await database(), { id: task.repository.id });
  const place = inMirror({ gitDir: mirrorFolder(id), source: path });
  const has = (object: string): Promise<boolean> =>
    tryGit(place, ["cat-file", "-e", object]).then(
      ({ exitCode }) => exitCode === 0,
      () => false,
    );
  const tree = task.sealed?.tree;
  if ((await has(startTree)) && (await has(tree ?? startTree))) return;

  await inspectRepository(path, overrides.targetBranch);
  const mirror = await openMirror(mirrorFolder(id), path);
  if (await hasLanded(mirror, task, base)) return;
  await fetchInto(mirror, path, base.commit, REF);
  if (!(await has(base.commit)))
    throw lost(`its base commit ${base.commit.slice(0, 10)} is not in ${path}; fetch that and retry, or`);
  if (!(await has(startTree))) await addPlanningFiles(mirror, task, base);
  if (tree && !(await has(tree))) await setFolderAside(task.id);
  if (tree) {
    const shown = await adoptTaskBranch(mirror, { taskId: task.id, baseCommit: base.commit, tree });
    await (shown ? fetchInto(mirror, path, shown, REF) : applyStoredChanges(mirror, task, base));
  }
  if (!(await has(startTree)) || !(await has(tree ?? startTree))) {
    throw lost(
      `neither the evidence nor a branch countersign/${task.id} holds all of it; fetch that branch and retry, or`,
    );
  }
}

/** After the backup was made. Landing finds that commit too, and then needs nothing from the mirror. */
async function hasLanded(mirror: Mirror, { id, state, sealed }: Task, base: Base): Promise<boolean> {
  if (state !== "INTEGRATING" || !sealed) return false;
  const identity = { branch: base.branch, baseCommit: base.commit, taskId: id, diffSha: sealed.diffSha };
  return (await findLanded(mirror, identity).catch(() => null)) !== null;
}

/** What is here predates work that was sealed elsewhere. Under a name that no task has, it is kept for a week. */
async function setFolderAside(taskId: string): Promise<void> {
  const { root } = foldersOf(taskId);
  if (existsSync(root)) await rename(root, `${root}.outdated-${Date.now()}`);
}

async function addPlanningFiles(mirror: Mirror, task: Task, base: Base): Promise<void> {
  const paths = planningPaths(task.id, task.contract?.rules.planningFolders);
  await editTree(mirror, base.tree, [
    { path: paths.plan, entry: await writeBlob(mirror, (await evidenceText(task, "plan.md")) ?? "") },
    { path: paths.contract, entry: await writeBlob(mirror, (await evidenceText(task, "contract.json")) ?? "") },
  ]);
}

/** From the files that were stored for the viewer, which leaves out binary and very large ones. */
async function applyStoredChanges(mirror: Mirror, task: Task, base: Base): Promise<void> {
  const edits = [];
  for (const { path, after } of (await evidenceJson<ChangesReport>(task, "changes.json"))?.files ?? []) {
    const input = after?.sha ? await getBlob(await database(), after.sha) : null;
    if (after && !input) return;
    const oid = input && (await git(inMirror(mirror), ["hash-object", "-w", "--stdin"], { input }));
    edits.push({ path, entry: after && oid ? { mode: after.mode, oid } : null });
  }
  await editTree(mirror, base.tree, edits);
}

function lost(cause: string): Fault {
  return new Fault("evidence.missing", `This runner does not have the task's work, and ${cause} redo the task.`);
}
