import { deriveContract } from "../contract/contract";
import { proposalSchema } from "../contract/proposal";
import type { Run, TestResult } from "../proof/run";
import { resolveSettings } from "../settings";

export const SEED = { seed: 20_270_102 };

export function settings(overrides = {}) {
  return resolveSettings(
    { targetBranch: "main", ...overrides },
    {
      toolchain: { kind: "gradle", test: ["test"], assemble: ["assemble"], lint: [], device: [] },
      testTasks: [":test", ":app:test", ":app:slowTest"],
      testPaths: ["**/src/test/**"],
      buildLogicPaths: ["build-logic/**"],
      dependencyHosts: [],
    },
  );
}

export function proposal(more = {}) {
  return proposalSchema.parse({
    title: "Fix it",
    currentBehavior: "Wrong.",
    desiredBehavior: "Right.",
    acceptanceCriteria: ["It is right.", "It stays quick."],
    allowedPaths: ["**"],
    maxChangedFiles: 3,
    targetTests: [{ task: "test", filter: "a.NewTest" }],
    ...more,
  });
}

export function contract(more = {}, profile = "edit", overrides = {}) {
  return deriveContract({ id: "TASK-A", profile }, proposal(more), settings(overrides));
}

/** From `{ "a.OldTest.one": "passed" }`, or a failure's text in place of the status. */
export function run(tests: Record<string, string | Partial<TestResult>>, more: Partial<Run> = {}): Run {
  const results = Object.entries(tests).map(([id, result]) => ({
    task: ":test",
    suite: id.slice(0, id.lastIndexOf(".")),
    name: id.slice(id.lastIndexOf(".") + 1),
    status: "passed",
    invocations: 1,
    durationMs: 1,
    ...(typeof result !== "string"
      ? result
      : /^(passed|skipped|flaky)$/.test(result)
        ? { status: result }
        : { status: "failed", failure: result }),
  }));
  const empty = { command: ["gradle"], failedTasks: [], output: "", deniedHosts: [], durationMs: 1 };
  return { ...empty, outcome: "finished", tests: results, ...more } as Run;
}

export function edit(path: string, oldText: string | null, newText: string | null, mode = "100644") {
  const side = (text) => (text === null ? null : { mode, oid: "0" });
  return { path, before: side(oldText), after: side(newText), oldText: oldText ?? "", newText: newText ?? "" };
}
