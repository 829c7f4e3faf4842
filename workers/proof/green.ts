import type { GateReport } from "@/lib/domain/evidence/reports";
import { type GateResult, judgeGate } from "@/lib/domain/proof/green";
import { suitePlan } from "@/lib/domain/proof/plans";
import type { Run, TestId } from "@/lib/domain/proof/run";
import { writtenIn } from "@/lib/domain/proof/test-files";
import { deviceTasks } from "@/lib/domain/toolchain";
import { build } from "./build";
import type { Candidate } from "./examine";
import type { Ground } from "./ground";
import { replayOldTests } from "./old-tests";

/** The gate's build. A coder's trial of the same tree serves for it, as long as its outputs are still at hand. */
export function buildSuite(ground: Ground, tree: string, purpose: string, passes: (run: Run) => boolean): Promise<Run> {
  const { rules, targetTests, deviceTestsRequired } = ground.contract;
  const { tasks, focused } = suitePlan(rules.toolchain, targetTests);
  return build(ground, {
    purpose,
    tree,
    plan: { tasks: deviceTestsRequired ? [...tasks, ...deviceTasks(rules.toolchain)] : tasks, focused },
    reuse: (run) => ground.outputs.tree === tree && passes(run),
    onOutputs: async (files) => void Object.assign(ground.outputs, { tree, files }),
  });
}

/** The whole suite in one build and then, if it passes, the old versions of the tests that were edited. */
export async function proveGreen(ground: Ground, candidate: Candidate, red: readonly TestId[]): Promise<GateReport> {
  const { contract, knownFailures } = ground;
  const { tree, edits } = candidate;
  const exempt = edits.filter(({ path }) => contract.changesTests.includes(path));
  const isExempt = writtenIn(
    exempt.map(({ path, oldText }) => ({ path, text: oldText })),
    ground.baseline().tests,
  );
  const judge = (run: Run): GateResult => judgeGate(run, { baseline: ground.baseline(), red, knownFailures, isExempt });
  const passes = (run: Run): boolean => judge(run).refusals.length === 0;
  const run = await buildSuite(ground, tree, "GREEN", passes);
  const gate = { tree, run, ...judge(run), replayed: [], concerns: [] };
  const ignored = [...gate.lost, ...knownFailures.filter((id) => !red.includes(id))];
  return gate.refusals.length > 0 ? gate : { ...gate, ...(await replayOldTests(ground, candidate, ignored)) };
}
