import { draftMessage } from "@/lib/domain/approvals/commit-message";
import { isSecretFile } from "@/lib/domain/contract/protected";
import { contentRefusals, type Edit, editsWithSecrets } from "@/lib/domain/guards/content";
import { scopeOf } from "@/lib/domain/guards/scope";
import type { Base } from "@/lib/domain/task/task";
import { diffTrees, patchOf } from "@/workers/git/diff";
import type { Mirror } from "@/workers/git/mirror";
import { showTaskBranch } from "@/workers/git/task-branch";
import { applying, readEdits } from "@/workers/proof/examine";
import type { Handover } from "./inherit";
import { openProject } from "./project";
import type { Files, Step } from "./step";
import { currentTree } from "./workspace";

/** The in-contract part becomes one commit on the task's branch, and other edits a patch. A secret is in neither. */
export async function saveAbortedWork(step: Step): Promise<Files> {
  const work = await sortWork(step);
  if (!work) return { "abort.json": { commit: null, note: "No code had been written." } };
  const { mirror, base, startTree, inside, outside, secret } = work;
  const branch = await showTaskBranch(mirror, {
    taskId: step.task.id,
    baseCommit: base.commit,
    tree: await applying(mirror, startTree, inside),
    message: draftMessage(step.task, "Aborted"),
  });
  // If the branch is a person's now, the patch is the only place left for the work.
  const patched = "kept" in branch ? [...inside, ...outside] : outside;
  const paths = (edits: Edit[]): string[] => edits.map(({ path }) => path);
  const kept = "kept" in branch ? { commit: null, note: branch.kept } : { ...branch, committed: paths(inside) };
  return {
    "abort.json": { ...kept, inPatch: paths(patched), droppedForSecrets: paths(secret) },
    "abort.patch":
      patched.length > 0 ? await patchOf(mirror, startTree, await applying(mirror, startTree, patched)) : undefined,
  };
}

export async function saveSupersededWork(step: Step): Promise<Files> {
  const work = await sortWork(step);
  if (!work) return {};
  const { mirror, base, inside } = work;
  const handover: Handover = { baseCommit: base.commit, tree: await applying(mirror, base.tree, inside) };
  return { "handover.json": handover };
}

interface Work extends Record<"inside" | "outside" | "secret", Edit[]> {
  mirror: Mirror;
  base: Base;
  startTree: string;
}

/** Null when no code was written. */
async function sortWork(step: Step): Promise<Work | null> {
  const { base, startTree, contract } = step.task;
  if (!base || !startTree || !contract) return null;
  const { mirror } = await openProject(step);
  const { changes } = await diffTrees(mirror, startTree, await currentTree(mirror, step.task));
  const edits = await readEdits(mirror, changes);
  const leaks = new Set(await editsWithSecrets(edits, step.secrets));
  const { mayChange } = scopeOf(contract);
  const work: Work = { mirror, base, startTree, inside: [], outside: [], secret: [] };
  for (const edit of edits) {
    const fits = mayChange(edit.path) && contentRefusals([edit]).length === 0;
    work[leaks.has(edit) || isSecretFile(edit.path) ? "secret" : fits ? "inside" : "outside"].push(edit);
  }
  return edits.length > 0 ? work : null;
}
