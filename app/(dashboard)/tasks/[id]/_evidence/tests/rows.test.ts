import { expect, test } from "vitest";
import { testRows } from "./rows";

const run = (statuses) => ({
  tests: Object.entries(statuses).map(([name, status]) => ({ task: ":test", suite: "S", name, status })),
});

test("tests that went missing, were newly skipped or failed come before those that only passed", () => {
  const runs = new Map([
    ["Baseline", run({ steady: "passed", gone: "passed", muted: "passed" })],
    ["RED", run({ fixed: "failed" })],
    ["GREEN", run({ steady: "passed", muted: "skipped", fixed: "passed" })],
  ]);
  expect(testRows(runs, []).map(({ test, results }) => [test.name, ...results.map((one) => one?.status)])).toEqual([
    ["gone", "passed", undefined, undefined],
    ["muted", "passed", undefined, "skipped"],
    ["fixed", undefined, "failed", "passed"],
    ["steady", "passed", undefined, "passed"],
  ]);
});
