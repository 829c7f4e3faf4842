import fc from "fast-check";
import { expect, test } from "vitest";
import { methodName, testResults } from "./test-results";

const ran = (name, status, process = "1") => ({
  ...{ kind: "test", task: ":test", suite: "A", unstarted: false, durationMs: 1, errors: [], stack: [] },
  ...{ name, status, process },
});
const statusOf = (...invocations) =>
  testResults(invocations)
    .map(({ status }) => status)
    .join();

test.each([
  ["adds(TestInfo)", "adds"],
  ["adds(int, String[])[2]", "adds"],
  ["adds()[2][1]", "adds"],
  ["adds[0: f(x)]", "adds"],
  ["adds(1, 2) [0]", "adds"],
  ["adds [a: 1, #0]", "adds"],
  ["빈 목록 (empty)()", "빈 목록 (empty)"],
  ["returns null (empty)", "returns null (empty)"],
  ["calls close() twice()", "calls close() twice"],
  ["holds java.lang.Object@6d025197", "holds java.lang.Object"],
  ["[tag] free text", "[tag] free text"],
])("%s is named %s", (reported, name) => expect(methodName(reported)).toBe(name));

test("an invocation's name is its method's, whatever the parameters print as", () => {
  const method = fc.stringMatching(/^[a-zA-Zé한][a-zA-Z0-9_ é한]*[a-z]$/);
  const signature = fc.constantFrom("", "()", "(int, String[])");
  const holds = (name, types, row) => methodName(`${name}${types}[${row}]`) === name;
  fc.assert(fc.property(method, signature, fc.string(), holds), { seed: 1 });
});

test("a failure and then a pass in a later process is flaky, even if the name holds a hash", () => {
  expect(statusOf(ran("a[x.Y@1a2b3c4d]", "FAILURE"), ran("a[x.Y@5e6f7a8b]", "SUCCESS", "2"))).toBe("flaky");
});

test("a failure that no retry made good stays a failure", () => {
  expect(statusOf(ran("a[x]", "FAILURE"), ran("a[x]", "SUCCESS"))).toBe("failed");
  expect(statusOf(ran("a[1]", "FAILURE"), ran("a[2]", "SUCCESS", "2"))).toBe("failed");
  expect(statusOf(ran("a", "FAILURE"), ran("a", "SKIPPED", "2"))).toBe("failed");
  expect(statusOf(ran("a", "SUCCESS"), ran("a", "FAILURE", "2"))).toBe("failed");
});
