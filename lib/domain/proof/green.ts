import type { GateReport } from "../evidence/reports";
import { type Code, type Refusal, refusal } from "../reasons";
import { listOf } from "../text";
import { breakageOf, denialAfterTests, firstLineOf, inventoryOf, shortName, statusesIn, withStatus } from "./inventory";
import { type Run, type TestId, type TestResult, testId } from "./run";

export interface Expectations {
  baseline: Run;
  red: readonly TestId[];
  knownFailures: readonly TestId[];
  /** Tests from the files in `changesTests`, which may go. */
  isExempt(test: TestResult): boolean;
}

export type GateResult = Pick<GateReport, "refusals" | "flaky" | "knownFailures" | "lost" | "fewerInvocations">;

/** Test by test, since an exit code can be green over a test that vanished, was skipped or ended the process. */
export function judgeGate(run: Run, { baseline, red, knownFailures, isExempt }: Expectations): GateResult {
  const now = inventoryOf(run);
  const statusOf = statusesIn(run);
  const failed = withStatus(run, "failed");
  const isKnown = (test: TestResult): boolean => knownFailures.includes(testId(test)) && !red.includes(testId(test));
  const gone = baseline.tests.filter(
    (test) => test.status !== "skipped" && ["missing", "skipped"].includes(statusOf(testId(test))),
  );
  const owed = gone.filter((test) => !isExempt(test) && !red.includes(testId(test)));
  const oldWith = (status: string): string[] => owed.filter((test) => statusOf(testId(test)) === status).map(shortName);
  const redWith = (status: string): string[] => red.filter((id) => statusOf(id) === status);
  const failing = failed.filter((test) => !isKnown(test)).map((test) => `${shortName(test)} (${firstLineOf(test)})`);

  const breakage = breakageOf(run);
  const refusals = breakage
    ? [refusal("green.build", `The build ${breakage}.`, BUILD), ...each("green.failed", failing, "Tests failed", FIX)]
    : [
        ...each("green.failed", failing, "Tests failed", FIX, denialAfterTests(run)),
        ...each("green.skipped", redWith("skipped"), "Tests that were RED are now skipped", RUN),
        ...each("green.missing", redWith("missing"), "Tests that were RED did not run in the suite", RUN),
        ...each("green.flaky", redWith("flaky"), "Tests that were RED passed only on a retry", STEADY),
        ...each("tests.missing", oldWith("missing"), "Tests ran on the base commit but not on this change", RESTORE),
        ...each("tests.skipped", oldWith("skipped"), "Tests ran on the base commit but are now skipped", RESTORE),
      ];
  return {
    refusals,
    flaky: withStatus(run, "flaky").map(testId),
    knownFailures: failed.filter(isKnown).map(testId),
    lost: breakage ? [] : gone.filter(isExempt).map(testId),
    fewerInvocations: baseline.tests
      .map((test) => ({ test: testId(test), before: test.invocations, after: now.get(testId(test))?.invocations ?? 0 }))
      .filter(({ before, after }) => after > 0 && after < before),
  };
}

/** The focused tests, once more on the sealed tree. */
export function freshRefusal(run: Run, red: readonly TestId[], knownFailures: readonly TestId[]): Refusal | null {
  const statusOf = statusesIn(run);
  const failed = withStatus(run, "failed").map(testId);
  const unsteady = new Set([
    ...red.filter((id) => statusOf(id) !== "passed"),
    ...failed.filter((id) => !knownFailures.includes(id)),
  ]);
  const fault = breakageOf(run) ?? (unsteady.size > 0 && `did not pass ${listOf([...unsteady])}`);
  return fault ? refusal("green.flaky", `The gate passed, but a second run of the same code ${fault}.`, STEADY) : null;
}

const BUILD = "Fix what the output shows; only files that git would track are built.";
const FIX = "Fix the product code, not the tests.";
const RUN = "They must run to the end and pass.";
const STEADY = "Remove whatever depends on time, order, chance or leftover state.";
const RESTORE = "Restore them, or call report_blocked if the task needs them gone.";

function each(code: Code, tests: string[], what: string, next: string, ending = ""): Refusal[] {
  return tests.length > 0 ? [refusal(code, `${what}: ${listOf(tests)}${ending}.`, next)] : [];
}
