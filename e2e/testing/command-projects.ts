// One small project for each preset, each with the same old tests and in want of `percent`.

export interface CommandProject {
  files: Record<string, string>;
  product: string;
  /** Replacements in the product: a stub for `percent`, which is new, and then its body. */
  stub: [string, string];
  fix: [string, string];
  oldTest: string;
  otherTest: string;
  /** A replacement in the old test that skips `subtracts`. */
  skip: [string, string];
  /** A replacement in the old test that ends the process with code 0. */
  exit: [string, string];
  /** A replacement that leaves `subtracts` nothing to check. */
  weaken: [string, string];
  newTest: string;
  newText: string;
  filter: string;
  failure: string;
}

function script(
  manifest: object,
  head: string,
  equal: (a: string, b: number) => string,
  failure: string,
  isModule = true,
) {
  const use = (names: string) =>
    isModule ? `import { ${names} } from "../src/calc.js";` : `const { ${names} } = require("../src/calc.js");`;
  const define = (name: string) => (isModule ? `export const ${name}` : `exports.${name}`);
  return {
    files: {
      "package.json": JSON.stringify({ name: "calc", private: true, ...(isModule && { type: "module" }), ...manifest }),
      "src/calc.js": `${define("add")} = (a, b) => a + b;\n${define("subtract")} = (a, b) => a - b;\n// More.\n`,
      "test/calc.test.js": `${head}\n${use("add, subtract")}\ndescribe("calc", () => {
  it("adds", () => { ${equal("add(2, 3)", 5)}; });
  it("subtracts", () => { ${equal("subtract(7, 3)", 4)}; });\n});\n`,
      "test/zero.test.js": `${head}\n${use("add")}\nit("adds zero", () => { ${equal("add(2, 0)", 2)}; });\n`,
    },
    product: "src/calc.js",
    stub: ["// More.", `${define("percent")} = (part, whole) => 0;`],
    fix: ["=> 0;", "=> (part * 100) / whole;"],
    oldTest: "test/calc.test.js",
    otherTest: "test/zero.test.js",
    skip: ['it("subtracts"', 'it.skip("subtracts"'],
    exit: ['it("subtracts", () => {', 'it("subtracts", () => { process.exit(0);'],
    weaken: [equal("subtract(7, 3)", 4), "subtract(7, 3)"],
    newTest: "test/percent.test.js",
    newText: `${head}\n${use("percent")}\nit("gives a quarter", () => { ${equal("percent(1, 4)", 25)}; });\n`,
    filter: "test/percent.test.js",
    failure,
  } satisfies CommandProject;
}

const expects = (actual: string, expected: number) => `expect(${actual}).toBe(${expected})`;

export const nodeProject = script(
  { scripts: { test: "node --test test/*.test.js" } },
  'import assert from "node:assert/strict";\nimport { describe, it } from "node:test";',
  (actual, expected) => `assert.equal(${actual}, ${expected})`,
  "0 !== 25",
);

export const vitestProject = script(
  { scripts: { test: "vitest" }, devDependencies: { vitest: "3.2.4", vite: "6.3.5" } },
  'import { describe, expect, it } from "vitest";',
  expects,
  "expected +0 to be 25",
);

export const jestProject = script(
  { scripts: { test: "jest" }, devDependencies: { jest: "29.7.0" } },
  "",
  expects,
  "Expected: 25",
  false,
);

export const pytestProject: CommandProject = {
  files: {
    "pyproject.toml": `[build-system]\nrequires = ["setuptools"]\nbuild-backend = "setuptools.build_meta"\n
[project]\nname = "calc"\nversion = "1"\n\n[project.optional-dependencies]\ntest = ["pytest"]\n`,
    "src/calc/__init__.py": "def add(a, b):\n    return a + b\n\ndef subtract(a, b):\n    return a - b\n\n# More.\n",
    "tests/test_calc.py": `import os, pytest\nfrom calc import add, subtract\n
def test_adds():\n    assert add(2, 3) == 5\n\ndef test_subtracts():\n    assert subtract(7, 3) == 4\n`,
    "tests/test_zero.py": `import pytest\nfrom calc import add\n
class TestZero:\n    @pytest.mark.parametrize("n", [1, 2])\n    def test_adds(self, n):\n        assert add(n, 0) == n\n`,
  },
  product: "src/calc/__init__.py",
  stub: ["# More.", "def percent(part, whole):\n    return 0"],
  fix: ["return 0", "return part * 100 // whole"],
  oldTest: "tests/test_calc.py",
  otherTest: "tests/test_zero.py",
  skip: ["def test_subtracts", "@pytest.mark.skip\ndef test_subtracts"],
  exit: ["def test_subtracts():", "def test_subtracts():\n    os._exit(0)"],
  weaken: ["assert subtract(7, 3) == 4", "subtract(7, 3)"],
  newTest: "tests/test_percent.py",
  newText: "from calc import percent\n\ndef test_quarter():\n    assert percent(1, 4) == 25\n",
  filter: "tests/test_percent.py::test_quarter",
  failure: "assert 0 == 25",
};

const javaTest = (name: string, members: string) =>
  `package calc;\nimport static org.junit.jupiter.api.Assertions.*;\nimport org.junit.jupiter.api.*;\nclass ${name} {\n${members}\n}\n`;
const plugin = (name: string, version: string) =>
  `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`;

export const mavenProject: CommandProject = {
  files: {
    "pom.xml": `<project><modelVersion>4.0.0</modelVersion><groupId>calc</groupId><artifactId>calc</artifactId><version>1</version>
<properties><maven.compiler.release>17</maven.compiler.release></properties>
<dependencies><dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.10.2</version><scope>test</scope></dependency>
<dependency><groupId>org.mockito</groupId><artifactId>mockito-core</artifactId><version>5.11.0</version><scope>test</scope></dependency></dependencies>
<build><plugins>${plugin("compiler", "3.13.0")}${plugin("surefire", "3.2.5")}</plugins></build></project>`,
    "src/main/java/calc/Calc.java": `package calc;\nclass Calc {\nstatic int add(int a, int b) { return a + b; }
static int subtract(int a, int b) { return a - b; }\n// More.\n}\n`,
    "src/test/java/calc/CalcTest.java": javaTest(
      "CalcTest",
      "@Test void adds() { assertEquals(5, Calc.add(2, 3)); }\n@Test void subtracts() { assertEquals(4, Calc.subtract(7, 3)); }",
    ),
    "src/test/java/calc/ZeroTest.java": javaTest(
      "ZeroTest",
      "@RepeatedTest(2) void adds() { assertEquals(2, Calc.add(2, org.mockito.Mockito.mock(java.util.List.class).size())); }",
    ),
  },
  product: "src/main/java/calc/Calc.java",
  stub: ["// More.", "static int percent(int part, int whole) { return 0; }"],
  fix: ["return 0;", "return part * 100 / whole;"],
  oldTest: "src/test/java/calc/CalcTest.java",
  otherTest: "src/test/java/calc/ZeroTest.java",
  skip: ["@Test void subtracts", "@Disabled @Test void subtracts"],
  exit: ["void subtracts() {", "void subtracts() { System.exit(0);"],
  weaken: ["assertEquals(4, Calc.subtract(7, 3))", "Calc.subtract(7, 3)"],
  newTest: "src/test/java/calc/PercentTest.java",
  newText: javaTest("PercentTest", "@Test void quarter() { assertEquals(25, Calc.percent(1, 4)); }"),
  filter: "PercentTest#quarter",
  failure: "expected: <25> but was: <0>",
};
