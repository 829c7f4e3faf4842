import { rm } from "node:fs/promises";
import { draftMessage } from "@/lib/domain/approvals/commit-message";
import { isSecretFile } from "@/lib/domain/contract/protected";
import { findEvidence } from "@/lib/domain/evidence/evidence";
import { contentRefusals, editsWithSecrets } from "@/lib/domain/guards/content";
import { scopeOf } from "@/lib/domain/guards/scope";
import { diffTrees, patchOf } from "@/workers/git/diff";
import { showTaskBranch } from "@/workers/git/task-branch";
import { applying, readEdits } from "@/workers/proof/examine";
import { faultOf } from "@/workers/runner/faults";
import { foldersOf } from "@/workers/runner/folders";
import { openProject } from "./project";
import { type Files, implied, type Step } from "./step";
import { isLaid, snapshotWorkspace } from "./workspace";

/** Frees an ended task's folders, once whatever an abort interrupted is safe. */
export async function close(step: Step): Promise<void> {
  const { root, workspace } = foldersOf(step.task.id);
  if (step.task.state === "ABORTED" && !findEvidence(step.task.evidence, "abort.json")) {
    try {
      await step.report({ type: "attach" }, { runner: await recoverWork(step) });
    } catch (error) {
      step.signal.throwIfAborted();
      const note = `The work could not be saved, so it stays in ${workspace.folder}. ${faultOf(error).message}`;
      return step.report({ type: "attach" }, { runner: { "abort.json": { commit: null, note } } });
    }
  }
  await rm(root, { recursive: true, force: true });
}

/** The in-contract part becomes one commit on the task's branch, and other edits a patch. A secret is in neither. */
async function recoverWork(step: Step): Promise<Files> {
  const { task } = step;
  const nothing = { "abort.json": { commit: null, note: "No code had been written." } };
  if (!task.startTree || !task.contract) return nothing;
  const { mirror } = await openProject(step);
  const { startTree } = task;
  const tree = (await isLaid(task)) ? await snapshotWorkspace(mirror, task) : (task.sealed?.tree ?? startTree);
  const edits = await readEdits(mirror, (await diffTrees(mirror, startTree, tree)).changes);
  if (edits.length === 0) return nothing;

  const leaks = await editsWithSecrets(edits, step.secrets);
  const secret = new Set([...leaks, ...edits.filter(({ path }) => isSecretFile(path))]);
  const { mayChange } = scopeOf(task.contract);
  const safe = edits.filter((edit) => !secret.has(edit));
  const inside = new Set(safe.filter((edit) => mayChange(edit.path) && contentRefusals([edit]).length === 0));
  const outside = safe.filter((edit) => !inside.has(edit));
  const branch = await showTaskBranch(mirror, {
    taskId: task.id,
    baseCommit: implied(task.base, "base").commit,
    tree: await applying(mirror, startTree, [...inside]),
    message: draftMessage(task, "Aborted"),
  });
  // If the branch is a person's now, the patch is the only place left for the work.
  const patched = "kept" in branch ? safe : outside;
  const paths = (some: Iterable<{ path: string }>): string[] => [...some].map(({ path }) => path);
  return {
    "abort.json": {
      ...("kept" in branch ? { commit: null, note: branch.kept } : { ...branch, committed: paths(inside) }),
      inPatch: paths(patched),
      droppedForSecrets: paths(secret),
    },
    "abort.patch":
      patched.length > 0 ? await patchOf(mirror, startTree, await applying(mirror, startTree, patched)) : undefined,
  };
}
