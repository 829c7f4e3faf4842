import type { RedReport } from "@/lib/domain/evidence/reports";
import { withStatus } from "@/lib/domain/proof/inventory";
import { testId } from "@/lib/domain/proof/run";
import { Fault } from "@/lib/domain/reasons";
import type { Base, Sealed } from "@/lib/domain/task/task";
import { listOf } from "@/lib/domain/text";
import { evidenceJson } from "@/lib/store/evidence";
import { replayOnto } from "@/workers/git/merge";
import { groundOf, runBaseline } from "@/workers/proof/ground";
import { proveAgain } from "@/workers/proof/prove";
import { revalidate } from "@/workers/steps/prepare";
import type { Project } from "@/workers/steps/project";

/** Proves the change on a target that moved. Null when that made it another diff, which is then reviewed again. */
export async function follow(project: Project, base: Base, sealed: Sealed, tip: Base): Promise<string | null> {
  const { step, mirror, settings } = project;
  const merged = await replayOnto(mirror, { baseCommit: base.commit, tree: sealed.tree, tipCommit: tip.commit });
  if ("conflicts" in merged) {
    const message = `The change conflicts with new commits on ${tip.branch}, in ${listOf(merged.conflicts)}; redo the task on the new base.`;
    throw new Fault("landing.conflict", message);
  }
  const before = await groundOf(project);
  const { contract } = before;
  const startTree = await revalidate(project, contract, tip);
  const baseline = await runBaseline(project, tip, contract.rules.toolchain, contract);
  // A failure recorded since the task began excuses only what the new tip really fails without the change.
  const inherited = withStatus(baseline, "failed")
    .map(testId)
    .filter((id) => settings.knownFailures.includes(id));
  const preparation = { base: tip, startTree, knownFailures: [...new Set([...before.knownFailures, ...inherited])] };
  const red = await evidenceJson<RedReport>(step.task, "red.json");
  const proof = await proveAgain({ ...before, ...preparation, baseline: () => baseline }, merged.tree, red);
  const [refusal] = proof.refusals;
  if (refusal) {
    const message = `With the new commits on ${tip.branch} the change fails, so redo the task. ${refusal.message}`;
    throw new Fault("landing.gate_failed", message, proof.output);
  }
  if (proof.sealed.diffSha === sealed.diffSha) return merged.tree;
  await step.report(
    { type: "reseal", ...preparation, sealed: proof.sealed, sandboxed: step.runner.sandbox.mode === "required" },
    { runner: { ...proof.evidence, "baseline.json": { tree: tip.tree, run: baseline } } },
  );
  return null;
}
