import type { Change } from "@/lib/domain/changes";
import type { RedReport } from "@/lib/domain/evidence/reports";
import { focusedPlan } from "@/lib/domain/proof/plans";
import { cannotRunThere, notHeld, redRefusal, redTests } from "@/lib/domain/proof/red";
import type { Run } from "@/lib/domain/proof/run";
import { declaredIn, holdsCases, isJvmSource } from "@/lib/domain/proof/test-files";
import type { Refusal } from "@/lib/domain/reasons";
import type { Red } from "@/lib/domain/task/task";
import { diffTrees, patchOf } from "@/workers/git/diff";
import type { Mirror } from "@/workers/git/mirror";
import { inMirror } from "@/workers/git/places";
import { tryGit } from "@/workers/git/run";
import { build } from "./build";
import { applying, type Candidate, readEdits } from "./examine";
import type { Ground } from "./ground";

export interface RedResult {
  report: RedReport;
  refusal: Refusal | null;
}

/** The focused tests on the workspace as it is. If the fix is in already, as in a rework, then on the base's product. */
export async function recordRed(ground: Ground, candidate: Candidate, expectedFailure: string): Promise<RedResult> {
  const bare = await testsOnBase(ground, candidate);
  const asItIs = await tryRed(ground, candidate.tree, bare, expectedFailure);
  if (asItIs.refusal?.code !== "red.not_failing" || bare === candidate.tree) return asItIs;
  const recorded = ground.step.task.red;
  const onBase = await (recorded
    ? holdRed(ground, candidate, { ...recorded, expectedFailure })
    : tryRed(ground, bare, bare, expectedFailure));
  return onBase.refusal ? asItIs : onBase;
}

/**
 * The final tests must fail as predicted on the base's product code. Only if they cannot run there are they tried on the
 * stubs that RED was recorded with, and last with the other test files as they were then, since a fake or an old test
 * may have followed an API that changed later. Whatever a fallback adds is shown as what RED depended on.
 */
export async function holdRed(ground: Ground, candidate: Candidate, red: Red): Promise<RedResult> {
  const { mirror, scope, startTree } = ground;
  const bare = await testsOnBase(ground, candidate);
  let result = await tryRed(ground, bare, bare, red.expectedFailure);
  const tried = new Set([bare]);
  async function fallBackOn(tree: string): Promise<void> {
    if (!tried.has(tree)) result = await tryRed(ground, tree, bare, red.expectedFailure);
    tried.add(tree);
  }
  const cannotRun = (): boolean => result.refusal !== null && cannotRunThere(result.refusal);

  if (result.refusal && cannotRun() && !(await stillHolds(mirror, red))) {
    return {
      ...result,
      refusal: { ...notHeld(result.refusal), next: "Put the stubs back, and call record_red again." },
    };
  }
  if (cannotRun()) {
    const { changes } = await diffTrees(mirror, red.startTree, red.tree);
    await fallBackOn(
      await applying(
        mirror,
        bare,
        changes.filter(({ path }) => !scope.isTest(path)),
      ),
    );
    if (cannotRun()) {
      const asRecorded = await applying(mirror, startTree, changes);
      await fallBackOn(await applying(mirror, asRecorded, await finalRedFiles(ground, candidate, red, asRecorded)));
    }
  }
  return { ...result, refusal: result.refusal && notHeld(result.refusal) };
}

/** A mirror that was made anew, after a restore or on another runner, lacks the trees that RED was recorded with. */
async function stillHolds(mirror: Mirror, { tree, startTree }: Red): Promise<boolean> {
  const found = await Promise.all([tree, startTree].map((oid) => tryGit(inMirror(mirror), ["cat-file", "-e", oid])));
  return found.every(({ exitCode }) => exitCode === 0);
}

/** What takes the files that hold the RED tests from their recorded versions to their final ones. */
async function finalRedFiles(
  { mirror, scope }: Ground,
  { tree }: Candidate,
  red: Red,
  asRecorded: string,
): Promise<Change[]> {
  const { changes } = await diffTrees(mirror, asRecorded, tree);
  const edits = await readEdits(
    mirror,
    changes.filter(({ path }) => scope.isTest(path)),
  );
  return edits.filter(({ path, oldText, newText }) => {
    // Elsewhere a file loads by itself, and a report may not say which one holds a test.
    if (!isJvmSource(path)) return [oldText, newText].some((text) => holdsCases({ path, text }, []));
    const declares = declaredIn([oldText, newText].map((text) => ({ path, text })));
    return red.suites.some((suite) => declares({ suite }));
  });
}

function testsOnBase({ mirror, startTree, scope }: Ground, { tree, changes }: Candidate): Promise<string> | string {
  const tests = changes.filter(({ path }) => scope.isTest(path));
  return tests.length === changes.length ? tree : applying(mirror, startTree, tests);
}

/** `bare` is the tests on the base's product code. */
async function tryRed(ground: Ground, tree: string, bare: string, expectedFailure: string): Promise<RedResult> {
  const { mirror, contract, knownFailures } = ground;
  const refusalOf = (run: Run): Refusal | null => redRefusal(run, expectedFailure, knownFailures);
  const plan = focusedPlan(contract.targetTests);
  const run = await build(ground, { purpose: "RED", tree, plan, reuse: (old) => !refusalOf(old) });
  const dependedOn = tree === bare ? null : await patchOf(mirror, bare, tree);
  const report = { tree, run, expectedFailure, tests: redTests(run, expectedFailure, knownFailures), dependedOn };
  return { report, refusal: refusalOf(run) };
}
