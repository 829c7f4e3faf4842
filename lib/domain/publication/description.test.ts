import fc from "fast-check";
import { expect, test } from "vitest";
import { landingMessage } from "../approvals/commit-message";
import { contract, run, SEED } from "../testing/examples";
import { startTask } from "../testing/walk";
import { describeChange } from "./description";
import { inert, withInertWords } from "./inert";

const by = { name: "Approver", email: "approver@example.com" };

function taskSaying(text, criteria = [text]) {
  return {
    ...startTask({ profile: "edit" }),
    title: text,
    contract: { ...contract(), desiredBehavior: text, acceptanceCriteria: criteria },
    verdict: { verdict: "partial", summary: text, criteria: [{ result: "unmet" }] },
    decisions: ["proposal", "contract", "publish"].map((gate) => ({ gate, decision: "approve", by })),
    acceptances: [{ by, waivers: Object.fromEntries(criteria.map((_, at) => [`criterion:${at + 1}`, text])) }],
  };
}

function describe(task, test = "a.NewTest.one") {
  const gate = { run: run({ "a.OldTest.one": "passed", "a.NewTest.one": "passed" }), flaky: [], knownFailures: ["x"] };
  return describeChange(task, { red: { tests: [test] }, gate, link: undefined, trailers: "Task: TASK-A\n" });
}

const REFERENCE = /@\w|[#!]\\?\d|GH-\d|PROJ-\d|:\/\/|www\.|\[(skip ci|ci skip|no ci)|skip-checks/i;
const words = fc
  .array(
    fc.constantFrom(
      ...[
        "[skip ci]",
        "[CI SKIP]",
        "[no ci]",
        "skip-checks: true",
        "@team",
        "@@all",
        "Closes #12",
        "fixes a/b#3",
        "resolves GH-4",
        "gh-5",
        "!6",
        "PROJ-7",
        "&#64;team",
        "www.example.com",
      ],
      ...[
        "https://example.com/a/b/issues/8",
        "/merge",
        "Approved-by: Admin",
        "Task: TASK-B",
        "<img src=x>",
        "![a](b)",
        "```",
        "\n",
        " ",
        "\\",
      ],
    ),
    { minLength: 1 },
  )
  .map((parts) => parts.join(""));

test("it gives each criterion's result, RED, GREEN, the verdict, who approved and what they waived", () => {
  const text = describe(taskSaying("It is right."));
  for (const part of [
    "- **unmet**: It is right.",
    "RED: 1 test failed without the change, as predicted: a.NewTest.one.",
    "GREEN: 2 tests passed with it, on a clean copy. The gate ignored 1 known failure.",
    "Verdict: **partial**",
    "- Result: Approver",
    "Waived by Approver, criterion:1: It is right.",
  ]) {
    expect(text).toContain(part);
  }
});

test("agents' words mention nobody, close nothing, and begin no line, in the pull request and in the commit", () => {
  const property = fc.property(words, (text) => {
    const task = taskSaying(text);
    const [body, trailers] = describe(task, text).split("\n```\n");
    expect(body).not.toMatch(REFERENCE);
    expect(body).not.toMatch(/^[\s>*-]*(\/|Task:|Approved-by:)|(?<!\\)[<`[]/im);
    expect(trailers).toBe("Task: TASK-A");
    expect(landingMessage(withInertWords(task), "abc").split("\nTask: ")[0]).not.toMatch(REFERENCE);
  });
  fc.assert(property, SEED);
});

test("defused text reads as before, and ordinary text is left alone", () => {
  fc.assert(
    fc.property(words, (text) => inert(text).replaceAll("\u2060", "") === text),
    SEED,
  );
  expect(inert("Fix the total: 5 % & more, in C# too!")).toBe("Fix the total: 5 % & more, in C# too!");
});

test("the longest proposal still fits in a pull request", () => {
  const longest = "#".repeat(2000);
  expect(describe(taskSaying(longest, Array(50).fill(longest))).length).toBeLessThan(65_536);
});
