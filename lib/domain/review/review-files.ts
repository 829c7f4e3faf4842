import type { Contract } from "../contract/contract";
import { renderReview, renderReviewRecord } from "../evidence/documents";
import type { Task } from "../task/task";
import { type SubmittedVerdict, settleVerdict } from "./verdict";

/** The evidence that a verdict leaves. `inputs` names the parts of the bundle. */
export function reviewFiles(
  task: Task,
  contract: Contract,
  submitted: SubmittedVerdict,
  inputs: string[],
): Record<"review.md" | "review.yaml", string> {
  const verdict = settleVerdict(submitted, contract.acceptanceCriteria.length, task.findings);
  return { "review.md": renderReview(contract, verdict), "review.yaml": renderReviewRecord(task, verdict, inputs) };
}

export function unknownCriterion(
  { acceptanceCriteria: { length } }: Contract,
  { criteria }: SubmittedVerdict,
): string | null {
  return criteria.some(({ index }) => index > length) ? `criteria: the contract's criteria are 1 to ${length}.` : null;
}
