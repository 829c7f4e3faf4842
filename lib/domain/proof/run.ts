export interface TargetTest {
  /** Only Gradle has tasks. */
  task?: string;
  filter: string;
}

export function describeTarget({ task, filter }: TargetTest): string {
  return task ? `${filter} in ${task}` : filter;
}

/** What to build. All of it runs in one build that continues past failures. */
export interface BuildPlan {
  /** Tasks that run whole. The command toolchain knows `test` and `format`. */
  tasks: string[];
  /** Test tasks that run only the tests that match. A task that is also in `tasks` runs whole. */
  focused: Required<TargetTest>[];
}

/** One test, with its parameterised invocations and retries grouped under it. */
export interface TestResult {
  /** The full path of the task that ran it, such as `:app:test`. Empty for the command toolchain. */
  task: string;
  /** The class, with `$` before a nested one, or the file. */
  suite: string;
  /** The method, with no parameters and no display name, so that it is the same in every run. */
  name: string;
  /** `flaky` failed and then passed on a retry. `skipped` means that no invocation ran. */
  status: "passed" | "failed" | "skipped" | "flaky";
  /** How many invocations ran to a result, skipped ones aside. */
  invocations: number;
  durationMs: number;
  /** The exception's class and message, then its causes and a short stack. */
  failure?: string;
  /** It failed because a class, method or field could not be loaded, or the runner could not start it. */
  unloadable?: boolean;
}

export interface Run {
  /** As a person would type it to repeat the run. */
  command: string[];
  /**
   * `finished`: every task succeeded, but for test tasks whose only fault is failing tests.
   * `compile-error`: a compile task failed, or a file of tests could not load.
   * `broken`: anything else failed, a test process that died included.
   */
  outcome: "finished" | "compile-error" | "broken" | "timed-out";
  failedTasks: string[];
  tests: TestResult[];
  /** The end of the build's output. */
  output: string;
  deniedHosts: string[];
  durationMs: number;
}

export type TestId = string;

export function testId({ task, suite, name }: Pick<TestResult, "task" | "suite" | "name">): TestId {
  return `${task} ${qualified(suite, name)}`.trimStart();
}

export function isFileSuite(suite: string): boolean {
  return /\/|\.[cm]?[jt]sx?$/.test(suite);
}

export function qualified(suite: string, name: string): string {
  return [suite, name].filter(Boolean).join(isFileSuite(suite) ? " > " : ".");
}
