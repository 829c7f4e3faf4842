import type { RedReport } from "@/lib/domain/evidence/reports";
import { withStatus } from "@/lib/domain/proof/inventory";
import { type Run, testId } from "@/lib/domain/proof/run";
import { Fault } from "@/lib/domain/reasons";
import type { Preparation } from "@/lib/domain/task/commands";
import type { Base, Sealed } from "@/lib/domain/task/task";
import { listOf } from "@/lib/domain/text";
import { evidenceJson } from "@/lib/store/evidence";
import { diffTrees } from "@/workers/git/diff";
import { replayOnto } from "@/workers/git/merge";
import { groundOf, runBaseline } from "@/workers/proof/ground";
import { type Proof, proveAgain } from "@/workers/proof/prove";
import { revalidate } from "@/workers/steps/prepare";
import type { Project } from "@/workers/steps/project";

/** A sealed change, put on a target that has moved. */
interface Replayed {
  tip: Base;
  tree: string;
  sameDiff: boolean;
}

/** Proves the change on a target that moved. Null when that made it another diff, which is then reviewed again. */
export async function follow(project: Project, base: Base, sealed: Sealed, tip: Base): Promise<string | null> {
  const { step } = project;
  const replayed = await replay(project, base, sealed, tip);
  const { proof, preparation, baseline } = await proveReplayed(project, replayed);
  const [refusal] = proof.refusals;
  if (refusal) {
    const message = `With the new commits on ${tip.branch} the change fails, so redo the task. ${refusal.message}`;
    throw new Fault("landing.gate_failed", message, proof.output);
  }
  if (replayed.sameDiff) return replayed.tree;
  await step.report(
    { type: "reseal", ...preparation, sealed: proof.sealed, sandboxed: step.runner.sandbox.mode === "required" },
    { runner: { ...proof.evidence, "baseline.json": { tree: tip.tree, run: baseline } } },
  );
  return null;
}

export async function replay({ mirror }: Project, base: Base, sealed: Sealed, tip: Base): Promise<Replayed> {
  const merged = await replayOnto(mirror, { baseCommit: base.commit, tree: sealed.tree, tipCommit: tip.commit });
  if ("conflicts" in merged) {
    const message = `The change conflicts with new commits on ${tip.branch}, in ${listOf(merged.conflicts)}; redo the task on the new base.`;
    throw new Fault("landing.conflict", message);
  }
  const { diffSha } = await diffTrees(mirror, tip.tree, merged.tree);
  return { tip, tree: merged.tree, sameDiff: diffSha === sealed.diffSha };
}

export async function proveReplayed(
  project: Project,
  { tip, tree, sameDiff }: Replayed,
): Promise<{ proof: Proof; preparation: Preparation; baseline: Run }> {
  const before = await groundOf(project);
  const { contract } = before;
  const startTree = await revalidate(project, contract, tip);
  const baseline = await runBaseline(project, tip, contract.rules.toolchain, contract);
  // A failure recorded since the task began excuses only what the new tip really fails without the change.
  const inherited = withStatus(baseline, "failed")
    .map(testId)
    .filter((id) => project.settings.knownFailures.includes(id));
  const preparation = { base: tip, startTree, knownFailures: [...new Set([...before.knownFailures, ...inherited])] };
  // The same diff is not sealed again, so it needs no outputs, and a gate that was run ahead will do.
  const outputs = { tree: sameDiff ? tree : null, files: [] };
  const red = await evidenceJson<RedReport>(project.step.task, "red.json");
  const proof = await proveAgain({ ...before, ...preparation, outputs, baseline: () => baseline }, tree, red);
  return { proof, preparation, baseline };
}
