import fc from "fast-check";
import { expect, test } from "vitest";
import { returnPath } from "./return-path";

test("a path of ours is kept, with its query", () => {
  expect(returnPath("/tasks?q=a+b")).toBe("/tasks?q=a+b");
});

test("no link leads to another site after signing in", () => {
  const pieces = fc.constantFrom("/", "\\", ".", "..", "\t", "@", "?", "%2f", "https:", "blob:", "example.com");
  const links = fc.array(pieces, { maxLength: 8 }).map((parts) => parts.join(""));
  const staysHere = (link) => new URL(returnPath(link), "http://localhost").origin === "http://localhost";
  fc.assert(fc.property(links, staysHere), { seed: 1, numRuns: 3000, examples: [["/.//example.com"]] });
});
