import type { Toolchain } from "../toolchain";
import { namesTest } from "./filters";
import type { BuildPlan, TargetTest, TestResult } from "./run";

const TEST = "test";

/** The suite, with the focused tests that it does not hold already. A landed tree's run then serves as a baseline. */
export function suitePlan(toolchain: Toolchain, targetTests: TargetTest[]): BuildPlan {
  if (toolchain.kind === "command") return { tasks: [TEST], focused: [] };
  return {
    tasks: [...toolchain.test, ...toolchain.assemble, ...toolchain.lint],
    focused: focusedPlan(targetTests).focused.filter(
      ({ task }) => !toolchain.test.some((whole) => selects(whole, task)),
    ),
  };
}

export function focusedPlan(targetTests: TargetTest[]): BuildPlan {
  return { tasks: [], focused: targetTests.map(({ task = TEST, filter }) => ({ task, filter })) };
}

/** Null when the repository has no formatter. */
export function formatPlan(toolchain: Toolchain): BuildPlan | null {
  if (!toolchain.format?.length) return null;
  return { tasks: toolchain.kind === "gradle" ? toolchain.format : ["format"], focused: [] };
}

/** As on Gradle's command line: a bare name selects that task in every module, and a path selects one. */
export function selects(selector: string, task: string): boolean {
  const absolute = (path: string): string => (path.startsWith(":") ? path : `:${path}`);
  return selector.includes(":")
    ? task.includes(":") && absolute(selector) === absolute(task)
    : task.split(":").at(-1) === selector;
}

export function isFocused(test: TestResult, targetTests: readonly TargetTest[]): boolean {
  return targetTests.some(({ task, filter }) =>
    task
      ? selects(task, test.task) && matchesClass(filter, test)
      : namesTest(filter, test) || matchesClass(filter.replace("#", "."), test),
  );
}

/** Gradle's `--tests` rule: `*` is a wildcard, and a filter that starts with a capital leaves out the package. */
function matchesClass(filter: string, test: TestResult): boolean {
  const suite = /^\p{Lu}/u.test(filter) ? test.suite.slice(test.suite.lastIndexOf(".") + 1) : test.suite;
  return [suite, suite.replace(/\$.*/, ""), `${suite}.${test.name}`].some((name) => matchesWildcards(name, filter));
}

/** Not a regular expression, on which a filter with many stars would backtrack for ever. */
function matchesWildcards(name: string, filter: string): boolean {
  const [first = "", ...middle] = filter.split("*");
  const last = middle.pop();
  if (last === undefined) return name === first;
  let position = first.length;
  for (const part of middle) {
    const found = name.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return name.startsWith(first) && name.endsWith(last) && position <= name.length - last.length;
}
