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
    case "publish":
      return bind(task.sealed?.diffSha, { commit: task.commit, destination: task.publication?.destination ?? null });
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
  const accepted = approvals(task, "acceptance", task.acceptances).filter((made) => made.diffSha === diffSha);
  const missing =
    (["proposal", "contract"] as const).find((gate) => approvals(task, gate).length === 0) ??
    (accepted.length < (task.contract?.rules.acceptance.approvals ?? 1) ? "result" : null);
  return missing && { code: "landing.unapproved", message: `The ${missing} is not the one that was approved.` };
}

/** The last check before pushing. `diffSha` is measured on the commit that is about to leave. */
export function publishingGap(task: Task, diffSha: string | undefined): Reason | null {
  if (approvals(task, "publish").some((made) => made.diffSha === diffSha)) return null;
  return { code: "landing.unapproved", message: "The commit is not the one that was approved for publishing." };
}

function approvals(task: Task, gate: Gate, among = task.decisions): Decision[] {
  const binding = bindingOf(task, gate);
  return among.filter((made) => made.gate === gate && made.decision === "approve" && sameBinding(made, binding));
}
