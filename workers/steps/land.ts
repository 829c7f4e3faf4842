import { landingMessage } from "@/lib/domain/approvals/commit-message";
import type { RedReport } from "@/lib/domain/evidence/reports";
import { withStatus } from "@/lib/domain/proof/inventory";
import { testId } from "@/lib/domain/proof/run";
import { Fault } from "@/lib/domain/reasons";
import { damageReason } from "@/lib/domain/review/finalizer";
import type { Base, Sealed } from "@/lib/domain/task/task";
import { listOf } from "@/lib/domain/text";
import { damagedEvidence, evidenceJson } from "@/lib/store/evidence";
import { diffTrees } from "@/workers/git/diff";
import { findLanded, landCommit } from "@/workers/git/land";
import { replayOnto } from "@/workers/git/merge";
import { dropTaskBranch } from "@/workers/git/task-branch";
import { groundOf, runBaseline } from "@/workers/proof/ground";
import { proveAgain } from "@/workers/proof/prove";
import { revalidate } from "./prepare";
import { type Project, tipOf } from "./project";
import { implied } from "./step";

const TRIES = 5;

export async function land(project: Project): Promise<void> {
  const { step, mirror } = project;
  const base = implied(step.task.base, "base");
  const sealed = implied(step.task.sealed, "sealed work");
  const { branch } = base;

  for (let tries = 0; tries < TRIES; tries++) {
    const tip = await tipOf(project);
    const moved = tip.commit !== base.commit;
    // An earlier attempt may have landed the commit and died before it could say so.
    const identity = { branch, baseCommit: base.commit, taskId: step.task.id, diffSha: sealed.diffSha };
    const earlier = moved ? await findLanded(mirror, identity) : null;
    if (earlier) return complete(project, earlier, moved);

    await requireEvidence(project);
    const tree = tip.tree === base.tree ? sealed.tree : await follow(project, base, sealed, tip);
    if (tree === null) return;
    const { diffSha } = await diffTrees(mirror, tip.tree, tree);
    await step.report({ type: "begin-landing", diffSha });
    const message = landingMessage(step.task, diffSha);
    const landed = await landCommit(mirror, { branch, tipCommit: tip.commit, tree, message });
    if ("commit" in landed) return complete(project, { commit: landed.commit, tree }, moved);
  }
  throw new Fault(
    "landing.busy",
    `${branch} moved ${TRIES} times while the change was being checked; retry when it is quiet.`,
  );
}

async function requireEvidence({ step }: Project): Promise<void> {
  const damaged = await damagedEvidence(step.task);
  const { code, message } = damageReason(damaged);
  if (damaged.length > 0) throw new Fault(code, message);
}

/** Proves the change on a target that moved. Null when that made it another diff, which is then reviewed again. */
async function follow(project: Project, base: Base, sealed: Sealed, tip: Base): Promise<string | null> {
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

async function complete(
  { step, mirror }: Project,
  landed: { commit: string; tree: string },
  targetMoved: boolean,
): Promise<void> {
  const { id, base, sealed } = step.task;
  // The commit is on the target, which matters more than a branch that could not be deleted.
  await dropTaskBranch(mirror, id).catch(() => {});
  const integration = { ...landed, branch: base?.branch, diffSha: sealed?.diffSha, targetMoved, pushed: false };
  await step.report({ type: "land", commit: landed.commit }, { runner: { "integration.json": integration } });
}
