import { expect, test } from "vitest";
import { proposal, settings } from "../testing/examples";
import { checkProposal } from "./check-proposal";

const faults = (more, profile = "edit") =>
  checkProposal(proposal(more), profile, settings(), ["src/test/OldTest.java"]).map(({ message }) => message);

test("a sound proposal has no fault, whatever ordinary words it holds", () => {
  expect(faults({ title: "Add a TODO list with placeholder text", changesTests: ["src/test/OldTest.java"] })).toEqual(
    [],
  );
  expect(
    faults({ protectedPaths: ["build.gradle"], allowedPaths: ["build.gradle"], hosts: ["example.com"] }, "risky"),
  ).toEqual([]);
  expect(faults({ allowedPaths: [], targetTests: [] }, "read")).toEqual([]);
});

test.each([
  [{ allowedPaths: [] }, "allowedPaths"],
  [{ allowedPaths: ["build.gradle"] }, "is protected"],
  [{ hosts: ["example.com"] }, "only a risky task"],
  [{ targetTests: [] }, "targetTests"],
  [{ targetTests: [{ task: "publish", filter: "A" }] }, "not a test task"],
  [{ testPolicy: "not-required" }, "testPolicyReason"],
  [{ changesTests: ["src/main/A.java"] }, "not an existing test file"],
  [{ deviceTestsRequired: true }, "no device test task"],
])("%j is named as a fault", (more, words) => expect(faults(more)).toEqual([expect.stringContaining(words)]));

test.each([
  { allowedPaths: ["../x"] },
  { allowedPaths: ["/etc"] },
  { allowedPaths: ["!a"] },
  { targetTests: [{ task: "test", filter: " --init-script=x" }] },
  { targetTests: [{ task: "-I", filter: "A" }] },
])("%j is not a proposal at all", (more) => expect(() => proposal(more)).toThrow());
