import { findEvidence } from "../evidence/evidence";
import { EMPTY_DIFF_SHA, hashOf } from "../hash";
import type { Reason } from "../reasons";
import type { Task } from "../task/task";
import type { Decision, Gate } from "./decision";

/** The two hashes that a decision is bound to. */
export interface Binding {
  diffSha: string;
  subjectSha: string;
}

export function bindingOf(task: Task, gate: Gate): Binding {
  const { id, profile, proposal, contract, verdict } = task;
  const shaOf = (name: string): string | null => findEvidence(task.evidence, name)?.sha ?? null;
  const bind = (diffSha: string | null | undefined, subject: object): Binding => ({
    diffSha: diffSha ?? EMPTY_DIFF_SHA,
    subjectSha: hashOf({ id, gate, ...subject }),
  });
  switch (gate) {
    case "proposal":
      return bind(null, { profile, proposal });
    case "contract":
      return bind(task.planningDiffSha, { contract, plan: shaOf("plan.md") });
    case "acceptance":
      return bind(task.sealed?.diffSha, { contract, verdict, branch: task.base?.branch, report: shaOf("report.md") });
    case "abort":
      return bind(currentDiffSha(task), {});
  }
}

export function currentDiffSha(task: Task): string | null {
  return task.sealed?.diffSha ?? task.planningDiffSha;
}

export function sameBinding(one: Binding, other: Binding): boolean {
  return one.diffSha === other.diffSha && one.subjectSha === other.subjectSha;
}

/** The last check before landing. `diffSha` is measured on the git objects that are about to land. */
export function approvalGaps(task: Task, diffSha: string | undefined): Reason | null {
  const approvals = (gate: Gate, among: Decision[]): Decision[] => {
    const binding = bindingOf(task, gate);
    return among.filter((made) => made.gate === gate && made.decision === "approve" && sameBinding(made, binding));
  };
  const accepted = approvals("acceptance", task.acceptances).filter((made) => made.diffSha === diffSha);
  const missing =
    (["proposal", "contract"] as const).find((gate) => approvals(gate, task.decisions).length === 0) ??
    (accepted.length < (task.contract?.rules.acceptance.approvals ?? 1) ? "result" : null);
  return missing && { code: "landing.unapproved", message: `The ${missing} is not the one that was approved.` };
}
