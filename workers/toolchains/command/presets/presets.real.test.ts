import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { scratch } from "@/workers/sandbox/testing/scratch";
import { openSlots } from "../../testing/jobs";
import { commandJob, results, SUITE } from "../testing/jobs";

/** Detects the project and builds it twice, with only the hosts that were learnt. Setup must not run again. */
async function detectAndBuild(files) {
  const slots = openSlots();
  const { toolchain, dependencyHosts: hosts } = await slots.detect({
    ...commandJob(undefined, files),
    files: Object.keys(files),
  });
  const first = await slots.build(commandJob(toolchain, files, { hosts }), SUITE);
  const run = await slots.build(commandJob(toolchain, { ...files, "test/notes.txt": "" }, { hosts }), SUITE);
  expect(run, run.output).toMatchObject({ outcome: "finished", deniedHosts: [] });
  expect(first.output + run.output).not.toMatch(/^\$ .* (install|ci)\b/m);
  return results(run);
}

test.each([
  ["npm", "package-lock.json", ["npm", "install"]],
  ["pnpm", "pnpm-lock.yaml", ["npx", "--yes", "pnpm@10", "install"]],
  ["Yarn 1", "yarn.lock", ["npx", "--yes", "yarn@1", "install"]],
  ["Yarn 4", "yarn.lock", ["npx", "--yes", "--package=@yarnpkg/cli-dist@4", "yarn", "install", "--no-immutable"]],
])("%s installs from its lock file, once", async (_, lock, [program, ...args]) => {
  const files = {
    "package.json": JSON.stringify({ name: "a", scripts: { test: "node --test" }, dependencies: { ms: "2.1.3" } }),
    "test/a.test.js": 'require("node:test")("loads", () => { require("ms"); });',
  };
  const cwd = scratch(files);
  const registry = (await execa("npm", ["config", "get", "registry"])).stdout;
  await execa(program, args, {
    cwd,
    env: {
      YARN_NPM_REGISTRY_SERVER: registry,
      YARN_REGISTRY: lock === "yarn.lock" && args[1] === "yarn@1" ? registry : undefined,
    },
  });
  expect(await detectAndBuild({ ...files, [lock]: readFileSync(join(cwd, lock), "utf8") })).toEqual({
    loads: "passed",
  });
});

test("Jest tells a failure from a missing module, a failed hook and a pass on a retry", async () => {
  const tests = `jest.retryTimes(1); let tries = 0;
    it("fails", () => expect(1).toBe(2));
    it("imports", () => { require("./missing"); });
    it("recovers", () => expect(++tries).toBe(2));
    describe("hooked", () => { beforeEach(() => { throw new Error("no database"); }); it("waits", () => {}); });`;
  const files = { "package.json": JSON.stringify({ devDependencies: { jest: "30.0.5" } }), "test/a.test.js": tests };
  expect(await detectAndBuild(files)).toEqual({
    fails: "failed",
    imports: "unloadable",
    recovers: "flaky",
    "hooked > waits": "unloadable",
  });
});

test("Vitest tells a failure from a missing module", async () => {
  const tests = `import { expect, it } from "vitest"; const name = "./missing.js";
    it("fails", () => expect(1).toBe(2));
    it("imports", () => import(name));`;
  const files = { "package.json": JSON.stringify({ devDependencies: { vitest: "4.1.12" } }), "test/a.test.js": tests };
  expect(await detectAndBuild(files)).toEqual({ fails: "failed", imports: "unloadable" });
});

test("pytest tells a failure from a missing module and a failed fixture, whatever addopts says", async () => {
  const tests = `import pytest, calc
def test_fails(): assert 1 == 2
def test_imports(): import missing
@pytest.fixture
def database(): raise OSError()
def test_waits(database): pass\n`;
  const files = {
    "setup.py": 'import setuptools; setuptools.setup(name="calc", packages=["calc"], package_dir={"": "src"})',
    "src/calc/__init__.py": "",
    "pytest.ini": "[pytest]\naddopts = -x\n",
    "test/test_a.py": tests,
  };
  expect(await detectAndBuild(files)).toEqual({
    test_fails: "failed",
    test_imports: "unloadable",
    test_waits: "unloadable",
  });
});
