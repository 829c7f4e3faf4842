import { expect, test } from "vitest";
import { protectedMatcher } from "../contract/protected";
import { toolchainSchema } from "../toolchain";
import { filterFault } from "./filters";
import { isFocused } from "./plans";
import { redRefusal } from "./red";

const toolchain = (more = {}) => ({
  kind: "command",
  test: ["t"],
  focused: ["t", "{filter}"],
  reports: "o.xml",
  ...more,
});

test.each([
  [{}, "adds two; $(numbers)", true],
  [{}, "@arguments.txt", false],
  [{ focused: ["sh", "-c", "t {filter}"] }, "test/a.js", true],
  [{ focused: ["sh", "-c", "t {filter}"] }, "a;b", false],
  [{ preset: "jest" }, "src/[id] 百分.test.ts", true],
  [{ preset: "jest" }, "adds numbers", false],
  [{ preset: "node" }, "../a.test.js", false],
  [{ preset: "pytest" }, "tests/test_a.py::TestA::test_b[1]", true],
  [{ preset: "maven" }, "a.BTest#c", true],
  [{ preset: "maven" }, "A,!B", false],
])("with %j, %s is a filter: %s", (more, filter, fits) => {
  expect(filterFault(toolchain(more), filter) === null).toBe(fits);
});

test.each([
  ["./test/a.test.js", "test/a.test.js", true],
  ["tests/test_a.py", "tests.test_a.TestA", true],
  ["tests/test_a.py::TestA::b", "tests.test_a.TestA", true],
  ["tests/test_a.py", "tests.test_ab", false],
  ["BTest#b", "a.BTest", true],
  ["BTest#c", "a.BTest", false],
])("with no task, %s selects the test b in %s: %s", (filter, suite, selected) => {
  expect(isFocused({ task: "", suite, name: "b" }, [{ filter }])).toBe(selected);
});

test.each([
  [{ test: "npm test" }, "list of words"],
  [{ test: ["npm test"] }, "one word in each item"],
  [{ test: [] }, "runs every test"],
  [{ focused: ["t"] }, "{filter}"],
  [{ focused: ["{filter}"] }, "{filter}"],
  [{ reports: "/tmp/o.xml" }, "inside the repository"],
])("the toolchain %j is refused", (more, why) => {
  expect(toolchainSchema.safeParse(toolchain(more)).error?.issues[0].message).toContain(why);
});

test("what decides how tests run is protected, and code that only looks like it is not", () => {
  const guarded = [
    "a/pom.xml",
    "pnpm-lock.yaml",
    "jest.config.js",
    "vitest.e2e.config.mts",
    ".babelrc",
    "tests/conftest.py",
    "pytest.py",
    "infra/a",
  ];
  const free = ["src/config.js", "src/app/setup.py", "src/package.ts", "infrastructure.md"];
  expect([...guarded, ...free].filter(protectedMatcher(["infra"]))).toEqual(guarded);
});

test.each([
  ["TypeError: calc.percent is not a function", "red.unloadable"],
  ["testCodeFailure: calc.percent is not a function", "red.unloadable"],
  ["AttributeError: module 'calc' has no attribute 'percent'", "red.unloadable"],
  ["AssertionError: 1 !== 25", "red.wrong_failure"],
])("where no compiler looks first, %s in place of the predicted failure is %s", (failure, code) => {
  const run = { outcome: "finished", tests: [{ task: "", suite: "a.test.js", name: "b", status: "failed", failure }] };
  expect(redRefusal(run, "0 !== 25", [])?.code).toBe(code);
  expect(redRefusal(run, failure, [])).toBeNull();
});
