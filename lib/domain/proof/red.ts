import type { RedReport } from "../evidence/reports";
import { type Refusal, refusal } from "../reasons";
import type { Red } from "../task/task";
import { listOf } from "../text";
import { breakageOf, firstLineOf, shortName, withStatus } from "./inventory";
import { type Run, type TestId, type TestResult, testId } from "./run";

/** Null when the run is RED: a focused test ran, and failed with the failure that the coder predicted. */
export function redRefusal(run: Run, expectedFailure: string, knownFailures: readonly TestId[]): Refusal | null {
  const breakage = breakageOf(run);
  if (breakage) {
    return run.outcome === "compile-error"
      ? refusal("red.compile_error", `The tests ${breakage}, which is not a failing test.`, STUB)
      : refusal(
          "red.broken",
          `The build ${breakage}, which is not a failing test.`,
          "Make the test fail by an assertion.",
        );
  }
  if (run.tests.length === 0) {
    return refusal("red.no_tests", "No test matches the focused filters.", "Name the test as targetTests expects.");
  }
  const failed = failures(run, expectedFailure, knownFailures);
  if (failed.some((test) => !test.unloadable && failedWith(test, expectedFailure))) return null;
  const ran = failed.filter((test) => !test.unloadable && !MISSING_API.test(firstLineOf(test)));
  if (ran.length > 0) {
    const seen = listOf(ran.map((test) => `${shortName(test)} (${firstLineOf(test)})`));
    return refusal("red.wrong_failure", `No test failed as predicted: ${seen}.`, "Fix the test or the prediction.");
  }
  if (failed.length > 0) {
    return refusal("red.unloadable", `${listOf(failed.map(shortName))} could not load, so it did not run.`, STUB);
  }
  if (withStatus(run, "flaky").length > 0) {
    return refusal(
      "red.flaky",
      "A focused test failed and then passed, which proves nothing.",
      "Make it deterministic.",
    );
  }
  return refusal(
    "red.not_failing",
    "No focused test fails.",
    "Write a test that fails for want of the change. If it needs a new API that you have written already, reduce that to a stub for now.",
  );
}

/** The tests that the gate must see pass. */
export function redTests(run: Run, expectedFailure: string, knownFailures: readonly TestId[]): TestId[] {
  return failures(run, expectedFailure, knownFailures).map(testId);
}

export function redOf({ tree, run, expectedFailure, tests }: Omit<RedReport, "dependedOn">, startTree: string): Red {
  const suites = run.tests.filter((test) => tests.includes(testId(test))).map(({ suite }) => suite);
  return { tree, startTree, expectedFailure, tests, suites: [...new Set(suites)] };
}

/** Only then may the final tests be tried on the coder's stubs instead of the base's product code. */
export function cannotRunThere(fault: Refusal): boolean {
  return fault.code === "red.compile_error" || fault.code === "red.unloadable";
}

export function notHeld(fault: Refusal): Refusal {
  return refusal(
    "red.not_held",
    `The final tests do not fail as predicted without the product change. ${fault.message}`,
    "Keep a test that fails without your change, and call record_red again.",
  );
}

export const RED_MISSING: Refusal = refusal(
  "red.missing",
  "No test was seen to fail before the change.",
  "Call record_red with the failure that your test gives without the change.",
);

/** What a compiler would have said, in a language that finds out only when the test runs. */
const MISSING_API =
  /^AttributeError:|^((Type|Name|Reference)Error|testCodeFailure): .*(is not (a function|a constructor|defined)|(unexpected keyword|positional) argument)/;

const STUB = "Add the smallest stub that lets the test compile, run and fail.";

/** A known failure counts only when it alone is the predicted one: then mending it is the task. */
function failures(run: Run, expectedFailure: string, knownFailures: readonly TestId[]): TestResult[] {
  const failed = withStatus(run, "failed");
  const unknown = failed.filter((test) => !knownFailures.includes(testId(test)));
  if (unknown.some((test) => failedWith(test, expectedFailure))) return unknown;
  return failed.filter((test) => unknown.includes(test) || failedWith(test, expectedFailure));
}

function failedWith(test: TestResult, expectedFailure: string): boolean {
  return squeezed(test.failure ?? "").includes(squeezed(expectedFailure));
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
