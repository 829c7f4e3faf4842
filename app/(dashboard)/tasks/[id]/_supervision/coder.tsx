import type { ReactNode } from "react";
import { Fold } from "@/app/_ui/fold";
import { Fact } from "@/app/_ui/mark";
import { Markdown } from "@/app/_ui/markdown";
import { findEvidence } from "@/lib/domain/evidence/evidence";
import { type Caller, hasRole } from "@/lib/domain/people";
import { needsRotation, ROTATION_STEPS, rotationModes, unfinishedRotation } from "@/lib/domain/rotation/rotation";
import type { Task } from "@/lib/domain/task/task";
import { runnerOf } from "@/lib/queries/runner";
import type { TaskRecord } from "@/lib/queries/task-record";
import { Card } from "../_asked/card";
import { NoteToCoder, RotationActions } from "./coder-actions";
import { Gauge } from "./gauge";

/** While the coder has the turn, or stopped in it: how full its context is, and what a person can do about it. */
export async function Coder({ record, person }: { record: TaskRecord; person: Caller }): Promise<ReactNode> {
  const { task, rotationAudit } = record;
  const { coder } = task.sessions;
  if (!coder || (task.stop?.from ?? task.state) !== "CODING") return null;
  const context = task.usage[coder.id]?.context;
  const agents = (await runnerOf(task.repository))?.agents ?? [];
  const modes = rotationModes(task).filter((mode) => agents.length > 0 || mode === "audit");
  const auditIsCurrent = (findEvidence(task.evidence, "rotation-audit.md")?.at ?? "") > task.stateSince;
  return (
    <Card
      title="The coder"
      aside={coder.scripted ? `${coder.agent} (scripted agent)` : [coder.agent, coder.model].filter(Boolean).join(", ")}
    >
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3 px-4 py-3">
        <div className="w-full sm:w-72">
          {context ? (
            <Gauge label="Context, in tokens" used={context.used} limit={context.size} />
          ) : (
            <p className="text-muted">This agent has not said how full its context is.</p>
          )}
        </div>
        <div className="flex flex-wrap gap-2">
          {!task.stop && hasRole(person, "member") && <NoteToCoder taskId={task.id} />}
          {hasRole(person, "approver") && (
            <RotationActions
              taskId={task.id}
              modes={modes}
              agents={agents}
              current={coder.agent}
              urgent={needsRotation(task)}
            />
          )}
        </div>
      </div>
      <RotationProgress task={task} />
      {rotationAudit && auditIsCurrent && <Audit text={rotationAudit} />}
    </Card>
  );
}

function Audit({ text }: { text: string }): ReactNode {
  const [findings = "", draft] = text.split("# Draft checkpoint\n");
  return (
    <div className="space-y-3 px-4 py-3">
      <Markdown text={findings} />
      {draft && (
        <Fold summary="The draft checkpoint">
          <Markdown text={draft} />
        </Fold>
      )}
    </div>
  );
}

function RotationProgress({ task }: { task: Task }): ReactNode {
  const { rotation } = task;
  if (!rotation) return null;
  if (!unfinishedRotation(task)) {
    return (
      <p className="px-4 py-3 text-muted">
        It took over from {rotation.predecessor.agent}, at the word of {rotation.by.name}. The closing report is
        rotation.md, under Evidence.
      </p>
    );
  }
  const toneAt = (index: number): "good" | "bad" | "accent" | "neutral" => {
    if (index !== rotation.step) return index < rotation.step ? "good" : "neutral";
    return task.stop ? "bad" : "accent";
  };
  return (
    <ol
      aria-label={`Rotation: ${rotation.step} of ${ROTATION_STEPS.length} steps done`}
      className="grid gap-x-6 gap-y-1 px-4 py-3 sm:grid-cols-2 lg:grid-cols-4"
    >
      {ROTATION_STEPS.map((name, index) => (
        <Fact key={name} tone={toneAt(index)}>
          {name}
        </Fact>
      ))}
    </ol>
  );
}
