import { expect, test } from "vitest";
import { planningPaths } from "./contract/contract";
import { scopeRefusals } from "./guards/scope";
import { overridesSchema } from "./settings";
import { contract, edit } from "./testing/examples";

test("spaces around a name, a path or a test change nothing", () => {
  const settings = (pad) => ({
    targetBranch: pad("main"),
    testPaths: [pad("tests/")],
    protectedPaths: [pad("app/\\[id\\]/**")],
    copyFiles: [pad("./app/google-services.json")],
    knownFailures: [pad(":test a.B.c")],
  });
  const padded = overridesSchema.parse(settings((text) => ` ${text}\u00a0`));
  expect(padded).toEqual(overridesSchema.parse(settings(String)));
});

test.each([
  [{ protectedPaths: ["infra\\**"] }, "expected / between folders"],
  [{ copyFiles: ["app\\google-services.json"] }, "expected / between folders"],
  ...["../plans", "/plans", ".", "docs/*", "docs//plans", "docs\\plans", ".git/plans", ".claude"].map((plans) => [
    { planningFolders: { plans } },
    "plans",
  ]),
])("%j is refused", (settings, words) => {
  expect(overridesSchema.safeParse(settings).error.message).toContain(words);
});

test("a repository's own planning folders are in its contracts, and protected with the usual ones", () => {
  const sealed = contract({}, "edit", overridesSchema.parse({ planningFolders: { plans: "./notes/план/" } }));
  const paths = planningPaths(sealed.id, sealed.rules.planningFolders);
  expect(paths).toEqual({ plan: "notes/план/TASK-A.md", contract: "automation/tasks/TASK-A.json" });
  const codeFor = (path) => scopeRefusals(sealed, [edit(path, "a", "b")])[0]?.code;
  expect([paths.plan, "notes/план/TASK-B.md", "docs/plans/TASK-A.md", "notes/other.md"].map(codeFor)).toEqual([
    "scope.planning_files",
    "scope.protected",
    "scope.protected",
    undefined,
  ]);
});
