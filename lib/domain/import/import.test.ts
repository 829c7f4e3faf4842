import fc from "fast-check";
import { expect, test } from "vitest";
import { matcher } from "../contract/paths";
import { mergeSettings, settingsFrom } from "./config";
import { contractFrom } from "./contract";
import { globsFor } from "./globs";
import { config, contract } from "./testing/files";

const fields = ({ leftOut }) => leftOut.map(({ field }) => field);

test("a configuration becomes settings, and every other field is listed", () => {
  const read = settingsFrom(config({ maxFixLoop: 5 }), "config.json");
  expect(read.settings).toEqual({
    maxFixLoops: 0,
    maxReworks: 1,
    protectedPaths: ["tools/**", "keys/**/*.pem"],
    toolchain: { kind: "gradle", test: ["test"], assemble: ["assemble"], lint: [], device: ["connectedTest"] },
  });
  expect(fields(read)).toEqual([
    "enabled",
    "commitPolicy",
    "maxFixLoop",
    "gradleVerification.focusedTestTasks",
    "gradleVerification.lintTasks",
  ]);
  expect(settingsFrom(config({ lintEnabled: true }), "").settings.toolchain).toMatchObject({ lint: ["lint"] });
  expect(() => settingsFrom(config({ lintEnabled: "false" }), "config.json")).toThrow(/config.json.*lintEnabled/);
  expect(() => settingsFrom(config({ schemaVersion: 7 }), "")).toThrow("up to 6");
});

test("what an admin has chosen stays, and protection adds up", () => {
  const imported = { maxReworks: 1, maxFixLoops: 0, protectedPaths: ["a", "b"] };
  expect(mergeSettings(imported, { maxReworks: 5, protectedPaths: ["b", "c"] })).toEqual({
    maxReworks: 5,
    maxFixLoops: 0,
    protectedPaths: ["b", "c", "a"],
  });
});

test.each([1, 2, 3])("a contract of version %i becomes a proposal, with no approval", (version) => {
  const read = contractFrom(
    contract(
      "Half",
      { protectedPaths: ["build.gradle"], hosts: ["example.com"], title: "\x1b[32mAdd Half\x1b[0m" },
      version,
    ),
    "",
  );
  expect(read.proposal).toMatchObject({
    title: "Add Half",
    acceptanceCriteria: ["Half works."],
    allowedPaths: ["src/main/**", "src/test/**"],
    forbiddenPaths: ["tools/**"],
    maxChangedFiles: 3,
    targetTests: [{ task: "test", filter: "calc.HalfTest" }],
    edgeCases: version === 3 ? [expect.stringMatching(/HalfTest.works fails before.*AssertionError/)] : [],
    protectedPaths: [],
    hosts: [],
  });
  expect(fields(read)).toEqual(expect.arrayContaining(["designApproved", "maxFixLoops", "protectedPaths", "hosts"]));
});

test.each([
  [{ schemaVersion: 4 }, "schemaVersion: expected 1, 2 or 3"],
  [{ forbiddenPaths: undefined }, "forbiddenPaths"],
  [{ forbiddenPaths: ["src\\secret\\**"] }, "write paths with /"],
  [{ allowedPaths: ["../other/**"] }, "inside the repository"],
  [{ allowedPaths: ["*a".repeat(500)] }, "wildcards"],
  [{ planPath: "/etc/plan.md" }, "planPath"],
  [{ planPath: "app/google-services.json" }, "Markdown"],
  [{ acceptanceCriteria: [] }, "acceptanceCriteria"],
  [{ deviceTestsRequired: "false" }, "deviceTestsRequired"],
  [{ targetTests: [{ gradleTask: "test", filter: "--init-script" }] }, "never starts with -"],
])("a contract with the fault %#, in %j, is refused by name", (more, message) => {
  expect(() => contractFrom(contract("Half", more), "TASK-HALF.json")).toThrow(RegExp(`^TASK-HALF.json.*${message}`));
});

test("a pattern covers the same files as it did where * also matched a slash", () => {
  const pathOf = (part) => fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));
  const patterns = pathOf(fc.constantFrom("a", "b", "*", "a*", "*b", "a*b"));
  const paths = fc.array(pathOf(fc.constantFrom("a", "b", "ab", "ba")), { minLength: 20, maxLength: 20 });
  const sameFiles = fc.property(patterns, paths, (pattern, files) => {
    const there = RegExp(`^${pattern.replaceAll("*", ".*")}$`);
    // Our `a/**` also matches `a` itself, which no folder can be.
    const inside = files.filter((file) => there.test(file) || !there.test(`${file}/a`));
    expect(inside.filter(matcher(globsFor(pattern)))).toEqual(inside.filter((file) => there.test(file)));
  });
  fc.assert(sameFiles, { seed: 1, numRuns: 500 });
});
