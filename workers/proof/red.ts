import type { Change } from "@/lib/domain/changes";
import type { RedReport } from "@/lib/domain/evidence/reports";
import { focusedPlan } from "@/lib/domain/proof/plans";
import { cannotRunThere, notHeld, redRefusal, redTests } from "@/lib/domain/proof/red";
import type { Run } from "@/lib/domain/proof/run";
import type { Refusal } from "@/lib/domain/reasons";
import type { Red } from "@/lib/domain/task/task";
import { diffTrees, patchOf } from "@/workers/git/diff";
import { build } from "./build";
import { applying, type Candidate } from "./examine";
import type { Ground } from "./ground";

export interface RedResult {
  report: RedReport;
  refusal: Refusal | null;
}

/** The focused tests on the workspace as it is. If the fix is in already, as in a rework, then on the base's product. */
export async function recordRed(ground: Ground, candidate: Candidate, expectedFailure: string): Promise<RedResult> {
  const asItIs = await tryRed(ground, candidate.changes, expectedFailure, candidate.tree);
  const tests = testChanges(ground, candidate.changes);
  if (asItIs.refusal?.code !== "red.not_failing" || tests.length === candidate.changes.length) return asItIs;
  const onBase = await tryRed(ground, tests, expectedFailure);
  return onBase.refusal ? asItIs : onBase;
}

/** The final tests must fail as predicted on the base's product code or, only if they cannot run there, on the stubs. */
export async function holdRed(ground: Ground, candidate: Candidate, red: Red): Promise<RedResult> {
  const tests = testChanges(ground, candidate.changes);
  let result = await tryRed(ground, tests, red.expectedFailure);
  if (result.refusal && cannotRunThere(result.refusal)) {
    const { changes } = await diffTrees(ground.mirror, red.startTree, red.tree);
    const stubs = changes.filter(({ path }) => !ground.scope.isTest(path));
    if (stubs.length > 0) result = await tryRed(ground, [...stubs, ...tests], red.expectedFailure);
  }
  return { ...result, refusal: result.refusal && notHeld(result.refusal) };
}

async function tryRed(ground: Ground, changes: Change[], expectedFailure: string, known?: string): Promise<RedResult> {
  const { mirror, startTree, contract, knownFailures, scope } = ground;
  const tree = known ?? (await applying(mirror, startTree, changes));
  const refusalOf = (run: Run): Refusal | null => redRefusal(run, expectedFailure, knownFailures);
  const plan = focusedPlan(contract.targetTests);
  const run = await build(ground, { purpose: "RED", tree, plan, reuse: (old) => !refusalOf(old) });
  const product = changes.filter(({ path }) => !scope.isTest(path));
  const dependedOn =
    product.length > 0 ? await patchOf(mirror, startTree, await applying(mirror, startTree, product)) : null;
  const report = { tree, run, expectedFailure, tests: redTests(run, knownFailures), dependedOn };
  return { report, refusal: refusalOf(run) };
}

function testChanges({ scope }: Ground, changes: readonly Change[]): Change[] {
  return changes.filter(({ path }) => scope.isTest(path));
}
