import type { Concern } from "../evidence/reports";
import type { Edit } from "../guards/content";
import { type Refusal, refusal } from "../reasons";
import { listOf } from "../text";
import type { Toolchain } from "../toolchain";
import { filterFault, takesFiles } from "./filters";
import { breakageOf, firstLineOf, inventoryOf, shortName, statusesIn } from "./inventory";
import { focusedPlan, suitePlan } from "./plans";
import { type BuildPlan, type Run, type TestId, type TestResult, testId } from "./run";
import { declaredIn, holdsCases, isSource } from "./test-files";

/** The test files that a change touched, by what must be done about them. */
export interface TestEdits {
  /** Edited files of old cases, whose base version must pass on the new code. */
  cases: Edit[];
  helpers: Edit[];
  fixtures: Edit[];
  /** New files of cases. They sit out a replay, since they may lean on what the edits added. */
  added: Edit[];
}

export function sortTestEdits(edits: readonly Edit[], exempt: readonly string[], baseline: Run): TestEdits {
  const old = edits.filter(({ path, before }) => before && !exempt.includes(path));
  const hadCases = ({ path, oldText }: Edit): boolean => holdsCases({ path, text: oldText }, baseline.tests);
  return {
    cases: old.filter(hadCases),
    helpers: old.filter((edit) => isSource(edit.path) && !hadCases(edit)),
    fixtures: old.filter(({ path }) => !isSource(path)),
    added: edits.filter(({ path, before, newText }) => !before && holdsCases({ path, text: newText }, [])),
  };
}

/** The baseline's tests that a replay of these files answers for: all, if a file's cases run under other names. */
export function testsAtStake(files: readonly Edit[], baseline: Run): TestResult[] {
  const ran = baseline.tests.filter(({ status }) => status !== "skipped");
  const sources = files.map(({ path, oldText }) => ({ path, text: oldText }));
  const direct = sources.every((source) => baseline.tests.some(declaredIn([source])));
  return direct ? ran.filter(declaredIn(sources)) : ran;
}

/** A build that runs the tests at stake: the whole suite, where no filter is known to select them. */
export function replayPlan(toolchain: Toolchain, files: readonly Edit[], atStake: readonly TestResult[]): BuildPlan {
  const classes = [
    ...new Map(atStake.map(({ task, suite }) => [`${task} ${suite}`, { task, filter: suite }])).values(),
  ];
  if (toolchain.kind === "gradle") return focusedPlan(classes);
  const filters = takesFiles(toolchain) ? files.map(({ path }) => path) : classes.map(({ filter }) => filter);
  const sources = files.map(({ path, oldText }) => ({ path, text: oldText }));
  const selectable =
    toolchain.preset &&
    sources.every((source) => atStake.some(declaredIn([source]))) &&
    !filters.some((filter) => filterFault(toolchain, filter));
  return selectable ? focusedPlan(filters.map((filter) => ({ filter }))) : suitePlan(toolchain, []);
}

/** Null when every test at stake still passes. */
export function replayRefusal(run: Run, atStake: readonly TestResult[], ignored: readonly TestId[]): Refusal | null {
  const now = inventoryOf(run);
  const statusOf = statusesIn(run);
  const broken = atStake
    .filter((test) => !ignored.includes(testId(test)))
    .filter((test) => !["passed", "flaky"].includes(statusOf(testId(test))))
    .map((test) => `${shortName(test)} (${firstLineOf(now.get(testId(test)) ?? test) || "did not run"})`);
  const fault = breakageOf(run) ?? (broken.length > 0 && `no longer pass: ${listOf(broken)}`);
  if (!fault) return null;
  return refusal(
    "tests.weakened",
    `Old tests were edited, and as they were before, they ${fault}.`,
    "Keep the behaviour that they check, or call report_blocked if the task must change it.",
  );
}

export const concernAbout = {
  uncompiled: (path: string): Concern => ({
    id: `old-test:${path}`,
    message: `${path} was edited, and its old version no longer compiles or loads, so its old checks could not be replayed.`,
  }),
  fixture: (path: string): Concern => ({
    id: `fixture:${path}`,
    message: `The fixture or snapshot ${path} was changed, which may change what old tests expect.`,
  }),
  helper: (path: string): Concern => ({
    id: `helper:${path}`,
    message: `The test helper ${path} was changed, and old tests could not be shown to pass with it as it was.`,
  }),
  shadow: (path: string, name: string): Concern => ({
    id: `shadow:${path}`,
    message: `${path} declares ${name}, so tests may run it in place of the real class.`,
  }),
};
