import type { ReactNode } from "react";
import { Notice } from "@/app/_ui/notice";
import type { EvidenceRef } from "@/lib/domain/evidence/evidence";
import type { SafetyReport } from "@/lib/domain/evidence/reports";
import { turnOf } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import { evidencePath } from "../address";
import { StoredPatch } from "./patch";

export function Changes({
  task,
  patch,
  safety,
}: {
  task: Task;
  patch: EvidenceRef;
  safety: SafetyReport | null;
}): ReactNode {
  const isSealed = safety?.diffSha === task.sealed?.diffSha;
  const isReworked = patch.round < task.round && turnOf(task.state) !== "final";
  return (
    <>
      {safety && !isSealed && (
        <Notice tone="warn" title="The last submission was refused, so this is not proved work." />
      )}
      {isSealed && isReworked && (
        <Notice tone="accent" title={`This is the diff of round ${patch.round}. Round ${task.round} has none yet.`} />
      )}
      <StoredPatch key={patch.sha} path={evidencePath(task.id, patch)} files={safety?.files ?? []} />
    </>
  );
}
