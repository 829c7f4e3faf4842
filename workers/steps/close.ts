import { findEvidence } from "@/lib/domain/evidence/evidence";
import { evidenceJson } from "@/lib/store/evidence";
import { faultOf } from "@/workers/runner/faults";
import { foldersOf } from "@/workers/runner/folders";
import { remove } from "@/workers/toolchains/files";
import { saveAbortedWork, saveSupersededWork } from "./salvage";
import type { Step } from "./step";

/** Frees an ended task's folders, once the work that it leaves unlanded is safe. */
export async function close(step: Step): Promise<void> {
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
