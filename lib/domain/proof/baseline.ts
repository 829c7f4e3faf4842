import type { Reason } from "../reasons";
import { listOf } from "../text";
import { breakageOf, denialAfterTests, withStatus } from "./inventory";
import { isFocused } from "./plans";
import { type Run, type TargetTest, type TestId, testId } from "./run";

/** A base commit must pass, but for the task's own focused tests and the failures that an admin has recorded. */
export function baselineFault(run: Run, targetTests: TargetTest[], knownFailures: TestId[]): Reason | null {
  const breakage = breakageOf(run);
  if (breakage) {
    return { code: "baseline.build", message: `The base commit ${breakage}; fix the target branch, then retry.` };
  }
  const failing = withStatus(run, "failed")
    .filter((test) => !isFocused(test, targetTests))
    .map(testId)
    .filter((id) => !knownFailures.includes(id));
  if (failing.length === 0) return null;
  return {
    code: "baseline.tests",
    message: `Tests already fail on the base commit: ${listOf(failing)}${denialAfterTests(run)}; fix them or record them as known failures, then retry.`,
  };
}

export function focusedFailures(run: Run, targetTests: TargetTest[]): TestId[] {
  return withStatus(run, "failed")
    .filter((test) => isFocused(test, targetTests))
    .map(testId);
}
