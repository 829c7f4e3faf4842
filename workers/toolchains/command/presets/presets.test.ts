import { expect, test } from "vitest";
import { gateRuns } from "@/lib/domain/proof/gate-words";
import { toolchainSchema } from "@/lib/domain/toolchain";
import { chooseDriver } from "../../choose-driver";
import { gradle } from "../../gradle/gradle";
import { presetFor } from "../testing/jobs";

const manifest = (fields) => ({ "package.json": JSON.stringify(fields) });
const lines = (toolchain, commands) => gateRuns({ ...toolchain, setup: [], test: commands }).join(" && ");

test.each([
  [
    { test: "yarn jest --testEnvironment jsdom -i src" },
    "jest --ci --bail=0 --testEnvironment jsdom -i src",
    "jest --ci --bail=0 --testEnvironment jsdom -i --coverage=false --runTestsByPath {filter}",
  ],
  [
    { test: "pnpm exec tsc && A=1 pnpm unit src", unit: "node --test-reporter=tap --import tsx --test" },
    "tsc && env A=1 node --test --import tsx src",
    "tsc && env A=1 node --test --import tsx {filter}",
  ],
  [
    { test: "vitest --watch --reporter dot -c unit.ts src" },
    "vitest run --bail=0 -c unit.ts src",
    "vitest run --bail=0 -c unit.ts --coverage.enabled=false {filter}",
  ],
  [
    { test: "TZ=UTC jest --coverage -b" },
    "env TZ=UTC jest --ci --bail=0 --coverage",
    "env TZ=UTC jest --ci --bail=0 --coverage=false --runTestsByPath {filter}",
  ],
  [
    { test: "c8 node --test --import tsx t/*.ts" },
    `sh -c 'exec "$@" t/*.ts' sh c8 node --test --import tsx`,
    "node --test --import tsx {filter}",
  ],
  [
    { pretest: "tsc", test: "eslint . && pnpm run unit", unit: "node --test dist" },
    "tsc && eslint . && node --test dist",
    "tsc && node --test {filter}",
  ],
  [
    { test: "react-scripts test" },
    "react-scripts test --ci --bail=0",
    "react-scripts test --ci --bail=0 --coverage=false --runTestsByPath {filter}",
  ],
])("the test script %j is followed", async (scripts, suite, focused) => {
  const toolchain = toolchainSchema.parse(await presetFor(manifest({ scripts })));
  expect([lines(toolchain, toolchain.test), lines(toolchain, toolchain.focused)]).toEqual([suite, focused]);
});

test.each([
  [{}, "npm install --no-package-lock"],
  [{ "package-lock.json": "{}" }, "npm ci"],
  [{ "pnpm-lock.yaml": "lockfileVersion: '6.0'" }, "pnpm@8 install --frozen-lockfile"],
  [{ "yarn.lock": "# yarn lockfile v1" }, "yarn@1 install --frozen-lockfile"],
  [{ "yarn.lock": "__metadata:\n  version: 8" }, "yarn install --immutable"],
  [{ "pnpm-lock.yaml": "", "yarn.lock": "" }, "yarn@1.22.22 install", "yarn@1.22.22+sha512.0a"],
])("with %j, dependencies come from `%s`", async (locks, install, packageManager) => {
  const project = manifest({
    packageManager,
    scripts: { test: "./all.sh | tee log" },
    devDependencies: { jest: "29" },
  });
  expect(gateRuns(await presetFor({ ...project, ...locks }))[0]).toContain(install);
});

test.each([
  [{}, "venv --system-site-packages .venv"],
  [
    { "requirements.txt": "", "requirements-dev.txt": "", "docs/requirements.txt": "" },
    "-q -r requirements.txt -r requirements-dev.txt pytest",
  ],
  [
    { "pyproject.toml": '[project]\ndependencies = ["six"]\n[dependency-groups]\ndev = ["mock"]' },
    "-q six mock pytest",
  ],
  [{ "setup.py": "" }, "-e '.[test,tests,testing,dev]'"],
  [{ "uv.lock": "" }, "uv sync --frozen"],
  [{ "poetry.lock": "" }, "poetry install"],
])("a pytest project with %j gets `%s`", async (files, install) => {
  expect(gateRuns(await presetFor({ "tests/test_a.py": "", ...files })).join("\n")).toContain(install);
});

test("a project with no known runner, or a manifest that cannot be read, is told so", async () => {
  await expect(presetFor(manifest({ scripts: { test: "mocha" } }))).rejects.toThrow("`command` toolchain");
  await expect(presetFor({ "package.json": "{" })).rejects.toThrow("package.json cannot be read");
});

test.each([
  [["build.gradle", "package.json", "web/a.test.js"], true],
  [["android/settings.gradle", "package.json"], true],
  [["android/settings.gradle", "package.json", "__tests__/App.tsx"], false],
  [["pom.xml"], false],
])("Gradle builds %j: %s", async (files, isGradle) => {
  expect((await chooseDriver({ files })) === gradle).toBe(isGradle);
});
