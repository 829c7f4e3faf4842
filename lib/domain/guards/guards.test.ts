import { posix } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { contract, edit, SEED } from "../testing/examples";
import { contentRefusals, editsWithSecrets } from "./content";
import { scopeRefusals } from "./scope";

const codes = (terms, ...paths) =>
  scopeRefusals(
    terms,
    paths.map((path) => edit(path, "", "x")),
  ).map(({ code }) => code);

test.each([
  "build.gradle",
  "app/build.gradle.kts",
  "gradle/libs.versions.toml",
  "buildSrc/src/main/kotlin/A.kt",
  "build-logic/src/A.java",
  ".github/workflows/ci.yml",
  "docs/plans/other.md",
  "src/deep/AGENTS.md",
  "src/agents.md",
  "src/.gitignore",
  "a/.opencode/plugin/x.js",
  "src/test/resources/junit-platform.properties",
  "src/test/resources/META-INF/services/org.junit.jupiter.api.extension.Extension",
])("%s is protected, even under a glob that allows everything", (path) => {
  expect(codes(contract(), path)).toEqual(["scope.protected"]);
});

test.each([
  "src/main/java/gradle/Plugin.java",
  "src/docs/plans/a.md",
  ".env.example",
  "src/main/AndroidManifest.xml",
  "a b/中文.txt",
])("%s is an ordinary file", (path) => expect(codes(contract(), path)).toEqual([]));

test("only a risky contract opens a protected file, only the one it names, and never its own planning files", () => {
  const terms = { protectedPaths: ["build.gradle", "docs/plans/TASK-A.md", ".env"] };
  expect(codes(contract(terms, "risky"), "build.gradle")).toEqual([]);
  expect(codes(contract(terms, "edit"), "build.gradle")).toEqual(["scope.protected"]);
  expect(codes(contract(terms, "risky"), "app/build.gradle", "docs/plans/TASK-A.md", ".env")).toEqual([
    "scope.protected",
    "scope.planning_files",
    "secret.file",
  ]);
});

test("forbidden paths, the file count and the read profile each refuse", () => {
  expect(codes(contract({ forbiddenPaths: ["src/old/"] }), "src/old/A.java")).toEqual(["scope.outside"]);
  expect(codes(contract(), "a", "b", "c", "d")).toEqual(["scope.too_many_files"]);
  expect(codes(contract({}, "read"), "a")).toEqual(["scope.outside"]);
});

test("a path with glob characters in it allows itself", () => {
  expect(codes(contract({ allowedPaths: ["src/Foo[1] (copy).java"] }), "src/Foo[1] (copy).java")).toEqual([]);
});

test("a symlink that is let through resolves inside the tree", () => {
  const parts = fc.array(fc.constantFrom("a", "b", "..", ".", ""), { minLength: 1, maxLength: 6 });
  const property = fc.property(fc.constantFrom("l", "a/l", "a/b/l"), parts, (path, target) => {
    const refused = contentRefusals([edit(path, null, target.join("/"), "120000")]).length > 0;
    return refused || `${posix.resolve("/repo", posix.dirname(path), target.join("/"))}/`.startsWith("/repo/");
  });
  fc.assert(property, { ...SEED, numRuns: 2000 });
  const refusedOf = (target) => contentRefusals([edit("a/l", null, target, "120000")]).length;
  expect(["../b/c", "./c", "up/../..", "../.git/config"].map(refusedOf)).toEqual([0, 0, 1, 1]);
});

test("a secret that was there before may stay or move, and a new one may not", async () => {
  const [old, fresh] = ["Q7", "Z3"].map((pair) => `key = AKIA${pair.repeat(8)}\n`);
  const edits = [edit("a", old, null), edit("b", null, old), edit("c", "", fresh), edit("d", "", "pw=known-value-1")];
  expect((await editsWithSecrets(edits, ["known-value-1"])).map(({ path }) => path)).toEqual(["c", "d"]);
});
