import { expect, test } from "vitest";
import { matcher } from "@/lib/domain/contract/paths";
import { describeLayout } from "./layout";

const project = (name, testTasks, tasks = [], sourceSets = []) => ({
  ...{ kind: "project", path: `:${name}`, folder: `/tree/${name}`, buildFolder: `/tree/${name}/build` },
  ...{ testTasks, tasks: [...testTasks, ...tasks], sourceSets },
});
const sourceSet = (name, path, includes = []) => ({ name, runAsTests: false, folders: [{ path, includes }] });

test("Android modules run one debug variant, beside flavoured and plain ones", () => {
  const android = ["test", "assemble", "assembleDebug", "lint"];
  const { toolchain } = describeLayout("/tree", "", [
    project("app", ["testDemoDebugUnitTest", "testDemoReleaseUnitTest"], android),
    project("core", ["test"], ["assemble"]),
    project("ui", ["testDebugUnitTest", "testReleaseUnitTest"], android),
  ]);
  expect(toolchain).toMatchObject({
    test: ["testDemoDebugUnitTest", ":core:test", "testDebugUnitTest"],
    assemble: ["assembleDebug", ":core:assemble"],
    lint: [],
  });
});

test("tests beside their sources are told apart by pattern, in a folder with an odd name", () => {
  const sets = [sourceSet("main", "/tree/a (b)/src"), sourceSet("test", "/tree/a (b)/src", ["**/*Test.java"])];
  const isTest = matcher(describeLayout("/tree", "", [project("a (b)", ["test"], [], sets)]).testPaths);
  expect(["a (b)/src/x/ATest.java", "a (b)/src/x/A.java"].map(isTest)).toEqual([true, false]);
});

test("a formatter is suggested, unless it compares with a branch", () => {
  const formatted = (name) => project(name, ["test"], ["spotlessApply"]);
  const { toolchain } = describeLayout("/tree", "", [
    formatted("a"),
    { ...formatted("b"), formatsAgainstBranch: true },
  ]);
  expect(toolchain.format).toEqual([":a:spotlessApply"]);
});
