import type { ReactNode } from "react";
import { findEvidence } from "@/lib/domain/evidence/evidence";
import type { Task } from "@/lib/domain/task/task";
import { noteFaultOf } from "@/lib/queries/audit/records";

export async function SignedRecord({ task }: { task: Task }): Promise<ReactNode> {
  if (!findEvidence(task.evidence, "record.json")) return null;
  const fault = await noteFaultOf(task);
  return (
    <p>
      Its{" "}
      <a href={`/api/v1/tasks/${task.id}/evidence/record.json`} className="link">
        signed record
      </a>{" "}
      {fault ? "could not be written as a git note when it landed " : "is a git note, for "}
      {fault && `(${fault}). Once that is fixed, an admin writes it with `}
      <code className="code">countersign {fault ? `notes restore ${task.repository.name}` : "verify"}</code>.
    </p>
  );
}
