import type { Contract } from "@/lib/domain/contract/contract";
import type { GateReport } from "@/lib/domain/evidence/reports";
import { type GateResult, judgeGate } from "@/lib/domain/proof/green";
import { suitePlan } from "@/lib/domain/proof/plans";
import type { BuildPlan, Run, TestId } from "@/lib/domain/proof/run";
import { declaredIn } from "@/lib/domain/proof/test-files";
import { build } from "./build";
import type { Candidate } from "./examine";
import type { Ground } from "./ground";
import { replayOldTests } from "./old-tests";

export function gatePlan({ rules: { toolchain }, targetTests, deviceTestsRequired }: Contract): BuildPlan {
  const plan = suitePlan(toolchain, targetTests);
  return deviceTestsRequired ? { ...plan, tasks: [...plan.tasks, ...toolchain.device] } : plan;
}

/** The whole suite in one build and then, if it passes, the old versions of the tests that were edited. */
export async function proveGreen(ground: Ground, candidate: Candidate, red: readonly TestId[]): Promise<GateReport> {
  const { contract, knownFailures } = ground;
  const { tree, edits } = candidate;
  const exempt = edits.filter(({ path }) => contract.changesTests.includes(path));
  const isExempt = declaredIn(exempt.map(({ path, oldText }) => ({ path, text: oldText })));
  const judge = (run: Run): GateResult => judgeGate(run, { baseline: ground.baseline(), red, knownFailures, isExempt });
  const passes = (run: Run): boolean => judge(run).refusals.length === 0;
  const run = await build(ground, { purpose: "GREEN", tree, plan: gatePlan(contract), reuse: passes });
  const gate = { tree, run, ...judge(run), replayed: [], concerns: [] };
  return gate.refusals.length > 0 ? gate : { ...gate, ...(await replayOldTests(ground, candidate, gate.lost)) };
}
