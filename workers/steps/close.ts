import { findEvidence } from "@/lib/domain/evidence/evidence";
import { evidenceJson } from "@/lib/store/evidence";
import { dropTaskBranch } from "@/workers/git/task-branch";
import { follow } from "@/workers/publish/follow";
import { publish } from "@/workers/publish/publish";
import { faultOf } from "@/workers/runner/faults";
import { foldersOf } from "@/workers/runner/folders";
import { remove } from "@/workers/toolchains/files";
import { openProject } from "./project";
import { saveAbortedWork, saveSupersededWork } from "./salvage";
import type { Step } from "./step";

/** What is left to do for a task in a final state. It runs again at each move of the task's publication. */
export async function close(step: Step): Promise<void> {
  await carryOnPublishing(step).catch((error: unknown) => step.fail(error));
  await freeFolders(step);
}

async function carryOnPublishing(step: Step): Promise<void> {
  const { id, publication, stop } = step.task;
  const stage = !stop && publication?.stage;
  if (stage === "publishing") await publish(await openProject(step));
  if (stage === "published") follow(step.runner, id);
  // A branch that cannot be deleted does no harm.
  if (stage === "merged")
    await openProject(step)
      .then(({ mirror }) => dropTaskBranch(mirror, id))
      .catch(() => {});
}

/** Only once the work that the task leaves unlanded is safe. */
async function freeFolders(step: Step): Promise<void> {
  const { state, evidence, id } = step.task;
  const { root, workspace } = foldersOf(id);
  const saved = findEvidence(evidence, "abort.json") ?? findEvidence(evidence, "handover.json");
  if (state !== "COMPLETED" && !saved) {
    try {
      await step.report(
        { type: "attach" },
        { runner: await (state === "ABORTED" ? saveAbortedWork : saveSupersededWork)(step) },
      );
    } catch (error) {
      step.signal.throwIfAborted();
      const note = `The work could not be saved, so it stays in ${workspace.folder}. ${faultOf(error).message}`;
      return step.report({ type: "attach" }, { runner: { "abort.json": { commit: null, note, unsaved: true } } });
    }
  }
  // A step that runs again after a crash must not remove the work that its first run could not save.
  if (!(await evidenceJson<{ unsaved?: true }>(step.task, "abort.json"))?.unsaved) await remove(root);
}
