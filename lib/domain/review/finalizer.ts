import { type Contract, needsRed } from "../contract/contract";
import { type EvidenceName, findEvidence, OWNERS } from "../evidence/evidence";
import type { Reason } from "../reasons";
import type { Of } from "../task/commands";
import { moved, type Outcome, stopped, type TaskEvent } from "../task/events";
import type { Feedback, ProofStep, Task } from "../task/task";
import { count, listOf, oneLine } from "../text";

/** Makes no judgement of quality: it checks that the record is whole, then follows the verdict. */
export function finalize(task: Task, { damaged, evidence, check }: Of<"finalize">): Outcome {
  const { verdict } = task;
  if (!verdict) return { code: "review.missing", message: "There is no verdict yet." };
  const gap = finalizerGap(task, damaged);
  if (gap) return [stopped("BLOCKED", gap)];
  if (!evidence.some(({ name }) => name === "final-report.md"))
    return [stopped("BLOCKED", damageReason(["final-report.md"]))];

  const summary = oneLine(verdict.summary, 600);

  if (verdict.verdict === "blocked") {
    return [stopped("BLOCKED", { code: "review.blocked", message: `The reviewer could not judge: ${summary}` })];
  }
  if (verdict.verdict === "escalate") {
    return [stopped("NEEDS_HUMAN", { code: "review.escalated", message: `The reviewer asks: ${summary}` })];
  }
  if (!reviewPasses(task)) return sendBack(task, { kind: "review", verdict }, summary);
  return [...(check ? [{ type: "checked", check } as const] : []), moved("AWAITING_HUMAN")];
}

/** Whether the verdict lets the work go to a person. */
export function reviewPasses(task: Task): boolean {
  const unmet = task.verdict?.criteria.some(({ result }) => result === "unmet");
  return task.verdict?.verdict === "pass" || (task.verdict?.verdict === "partial" && !(unmet && reworksRemain(task)));
}

export function sendBack(task: Task, feedback: Feedback, why: string): TaskEvent[] {
  const spent: Reason = {
    code: "review.reworks_spent",
    message: `The work was sent back again after ${count(task.reworks, "rework")}: ${why}`,
  };
  const next: TaskEvent[] = reworksRemain(task)
    ? [{ type: "round-opened", feedback, spendsRework: true }, moved("CODING")]
    : [stopped("NEEDS_HUMAN", spent)];
  return [moved("CHANGES_REQUESTED"), ...next];
}

/** The first reason why the task may not reach a person. `damaged` names evidence that no longer has its hash. */
export function finalizerGap(task: Task, damaged: string[]): Reason | null {
  const { contract, sealed, sessions } = task;
  if (!contract || !sealed) return { code: "evidence.unproved", message: "No work has been sealed." };
  if (damaged.length > 0) return damageReason(damaged);
  const step = stepsOf(contract).find((needed) => !sealed.passed.includes(needed));
  if (step) return { code: "evidence.unproved", message: `The proof's ${step} step has not passed on this diff.` };
  if (!sessions.reviewer || !sessions.coder || sessions.reviewer.id === sessions.coder.id) {
    return { code: "review.not_independent", message: "The verdict did not come from a session of its own." };
  }
  const { lasting, ofDiff } = evidenceOf(contract);
  for (const name of [...lasting, ...ofDiff]) {
    const ref = findEvidence(task.evidence, name);
    if (!ref) return damageReason([name]);
    if (ref.producer !== OWNERS[name]) {
      return { code: "evidence.producer", message: `${name} came from the ${ref.producer}, not the ${OWNERS[name]}.` };
    }
    if (ofDiff.includes(name) && ref.diffSha !== sealed.diffSha) {
      return { code: "evidence.stale", message: `${name} belongs to another diff than the sealed one.` };
    }
  }
  return null;
}

export function damageReason(names: string[]): Reason {
  return {
    code: "evidence.altered",
    message: `Evidence is missing or no longer matches its hash: ${listOf(names)}; restore the database or redo the task.`,
  };
}

export function stepsOf(contract: Contract): ProofStep[] {
  if (contract.profile === "read") return ["guards"];
  return needsRed(contract) ? ["guards", "red", "green", "old-tests"] : ["guards", "green", "old-tests"];
}

function evidenceOf(contract: Contract): { lasting: EvidenceName[]; ofDiff: EvidenceName[] } {
  const lasting: EvidenceName[] = ["proposal.json", "contract.json", "task-brief.md", "receipt.json"];
  const ofDiff: EvidenceName[] = [
    "safety-report.json",
    "chain-evidence.json",
    "bundle.json",
    "review.md",
    "review.yaml",
  ];
  if (contract.profile === "read") return { lasting, ofDiff: [...ofDiff, "report.md"] };
  lasting.push("plan.md", "baseline.json");
  ofDiff.push("diff.patch", "gate.json", "test-output.md");
  if (needsRed(contract)) ofDiff.push("red.json", "fresh.json");
  return { lasting, ofDiff };
}

function reworksRemain(task: Task): boolean {
  return task.reworks < (task.contract?.rules.maxReworks ?? 0);
}
