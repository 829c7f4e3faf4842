import { draftMessage } from "@/lib/domain/approvals/commit-message";
import { needsRed } from "@/lib/domain/contract/contract";
import { describeRun, renderFinalReport } from "@/lib/domain/evidence/documents";
import { findEvidence } from "@/lib/domain/evidence/evidence";
import type { RedReport } from "@/lib/domain/evidence/reports";
import { freshRefusal } from "@/lib/domain/proof/green";
import { focusedPlan } from "@/lib/domain/proof/plans";
import { finalizerGap, reviewPasses } from "@/lib/domain/review/finalizer";
import { acceptedCheck } from "@/lib/domain/supervision/check";
import { damagedEvidence, evidenceJson } from "@/lib/store/evidence";
import { showTaskBranch } from "@/workers/git/task-branch";
import { build } from "@/workers/proof/build";
import { type Ground, groundOf } from "@/workers/proof/ground";
import { askReviewer } from "@/workers/roles/reviewer";
import { faultOf } from "@/workers/runner/faults";
import type { Project } from "./project";
import { implied } from "./step";
import { journalWith } from "./supervise";

export async function review(project: Project): Promise<void> {
  const { step } = project;
  const ground = await groundOf(project);
  const { tree } = implied(step.task.sealed, "sealed work");

  const isOutside = ground.contract.rules.outside.review;

  async function finalize(): Promise<void> {
    const judged = isOutside || step.until(() => step.task.verdict !== null);
    await Promise.all([freshCheck(ground, tree), showBranch(ground, tree), judged]);
    if (step.isOver) return;
    // An outside verdict queues this step again.
    if (!step.task.verdict) return step.waitsFor("Waiting for the outside review.");
    const damaged = await damagedEvidence(step.task);
    const gap = finalizerGap(step.task, damaged);
    const check = !gap && reviewPasses(step.task) ? acceptedCheck(new Date().toISOString()) : undefined;
    await step.report(
      { type: "finalize", damaged, check },
      {
        finalizer: { "final-report.md": renderFinalReport(step.task, gap) },
        runner: check ? await journalWith(step, check) : {},
      },
    );
  }

  // Side by side, so that the task need not wait for the reviewer's last words. Either one failing stops both.
  const parts = [finalize(), isOutside || step.task.verdict ? Promise.resolve() : askReviewer(ground, tree)];
  await Promise.all(parts.map((part) => part.catch((error: unknown) => step.fail(error))));
}

async function freshCheck(ground: Ground, tree: string): Promise<void> {
  const { step, contract, knownFailures } = ground;
  const isDone = (findEvidence(step.task.evidence, "fresh.json")?.at ?? "") > step.task.stateSince;
  if (isDone || !needsRed(contract)) return;
  const red = implied(await evidenceJson<RedReport>(step.task, "red.json"), "RED");
  const plan = focusedPlan(contract.targetTests);
  const run = await build(ground, { purpose: "fresh check", tree, plan, reuse: () => false });
  const refusal = freshRefusal(run, red.tests, knownFailures);
  await step.report(
    refusal ? { type: "refuse-work", refusals: [refusal], output: describeRun(run) } : { type: "attach" },
    { runner: { "fresh.json": { tree, run } } },
  );
}

/** The branch is a convenience, so the task goes on without it. */
async function showBranch({ step, mirror, base, contract }: Ground, tree: string): Promise<void> {
  if (contract.profile === "read") return;
  const message = draftMessage(step.task, "Not accepted");
  const shown = await showTaskBranch(mirror, { taskId: step.task.id, baseCommit: base.commit, tree, message }).catch(
    (error: unknown) => ({ kept: faultOf(error).message }),
  );
  if ("kept" in shown)
    step.log.add("build", { kind: "tool", text: `The task's branch was not updated. ${shown.kept}` });
}
