import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { compareRounds } from "./compare";
import { diffOf } from "./diff-of";
import { openRows, treeRows } from "./tree-rows";

// The diff library reads it as it loads, and Node 20 has none.
vi.hoisted(() => vi.stubGlobal("navigator", { userAgent: "" }));

const PATHS = ["a", "src/b", "src/deep/er/c", "src/deep/er/d", "test/e"];
const trees = fc.dictionary(fc.constantFrom(...PATHS), fc.constantFrom("1", "2", "3"));
const version = (oid) => (oid ? { mode: "100644", oid } : null);
const differences = (one, other) =>
  PATHS.filter((path) => one[path] !== other[path]).map((path) => ({
    path,
    before: version(one[path]),
    after: version(other[path]),
  }));
const report = (base, tree) => ({ files: differences(base, tree).map((file) => ({ ...file, kind: "test" })) });

test("two rounds, each known only against the base, compare as their trees do", () => {
  fc.assert(
    fc.property(trees, trees, trees, (base, first, second) => {
      const files = compareRounds(report(base, first), report(base, second));
      const expected = differences(first, second).map((file) => ({
        ...file,
        flag: base[file.path] ? "old test" : null,
      }));
      expect(files.sort((one, other) => one.path.localeCompare(other.path))).toMatchObject(expected);
    }),
    { seed: 1 },
  );
});

test("the tree joins lone folders, flags those that hold a flagged file, and hides what a closed one holds", () => {
  const rows = treeRows(PATHS.map((path) => ({ path, flag: path.endsWith("d") ? "protected" : null })));
  const drawn = (shown) => shown.map(({ name, depth, flagged }) => `${depth}${name}${flagged ? "!" : ""}`).join(" ");
  expect(drawn(rows)).toBe("0a 0src! 1b 1deep/er! 2c 2d! 0test 1e");
  expect(drawn(openRows(rows, ["src/"]))).toBe("0a 0src! 0test 1e");
});

test("a rewrite that takes too long to match line by line is shown as removed and then added", () => {
  const lines = [...Array(50).keys()];
  const diff = () => diffOf("a.txt", lines.join("\n"), lines.toReversed().join("\n")).hunks;
  expect(diff()).toMatchObject([{ deletionLines: 49, additionLines: 49 }]);
  let now = 0;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => 1000 * now++);
  onTestFinished(() => clock.mockRestore());
  expect(diff()).toMatchObject([{ deletionLines: 50, additionLines: 50 }]);
});
