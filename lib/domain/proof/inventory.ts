import { denialOf } from "../denied-hosts";
import { oneLine } from "../text";
import { isFileSuite, qualified, type Run, type TestId, type TestResult, testId } from "./run";

export type Inventory = ReadonlyMap<TestId, TestResult>;

export function inventoryOf(run: Run): Inventory {
  return new Map(run.tests.map((test) => [testId(test), test]));
}

/** Failures of a class's set-up are reported under these names, which are gone once the class runs. */
const SET_UP = /\.(classMethod|initializationError|executionError)$/;

/** Looks up how a test that an earlier run reported has fared in this one. */
export function statusesIn(run: Run): (id: TestId) => TestResult["status"] | "missing" {
  const now = inventoryOf(run);
  const classRan = (id: TestId): boolean => {
    const prefix = id.slice(0, id.lastIndexOf(".") + 1);
    return withStatus(run, "passed").some((test) => testId(test).startsWith(prefix));
  };
  return (id) => now.get(id)?.status ?? (SET_UP.test(id) && classRan(id) ? "passed" : "missing");
}

export function withStatus(run: Run, status: TestResult["status"]): TestResult[] {
  return run.tests.filter((test) => test.status === status);
}

/** For a sentence: the file, or the class without its package, and the method. */
export function shortName({ suite, name }: TestResult): string {
  return qualified(isFileSuite(suite) ? suite : suite.slice(suite.lastIndexOf(".") + 1), name);
}

export function firstLineOf(test: TestResult): string {
  return oneLine(test.failure?.split("\n")[0] ?? "", 200);
}

/** Why a build gave no usable results, as the end of a sentence; null when it did. */
export function breakageOf({ outcome, failedTasks, deniedHosts }: Run): string | null {
  if (outcome === "finished") return null;
  if (outcome === "timed-out") return `did not finish in time${denialOf(deniedHosts)}`;
  const where = failedTasks.length > 0 ? ` in ${failedTasks.slice(0, 3).join(", ")}` : "";
  return `${outcome === "compile-error" ? "did not compile or load" : "broke"}${where}${denialOf(deniedHosts)}`;
}

/** Follows a list of failed tests, which may have failed for want of a download. */
export function denialAfterTests({ deniedHosts }: Run): string {
  return deniedHosts.length > 0 ? `. The build ran${denialOf(deniedHosts)}` : "";
}
