import { expect, test } from "vitest";
import { settleVerdict, verdictSchema } from "./verdict";

const met = [1, 2].map((index) => ({ index, result: "met" }));
const settle = (more, earlier = []) =>
  settleVerdict(verdictSchema.parse({ verdict: "pass", summary: "Read.", criteria: met, ...more }), 2, earlier);
const finding = (severity, more = {}) => ({ severity, status: "open", title: "Wrong", detail: "", ...more });

test("a pass with a criterion that is left out, or given both results, is partial", () => {
  expect(settle({ criteria: [met[0]] })).toMatchObject({
    verdict: "partial",
    criteria: [{}, { result: "unverified" }],
  });
  expect(settle({ criteria: [...met, { index: 1, result: "unmet" }] }).criteria[0].result).toBe("unmet");
});

test("an open P0 or P1 fails a pass, and a P2 or a closed one does not", () => {
  const verdicts = [finding("P0"), finding("P1"), finding("P2"), finding("P0", { status: "false_positive" })].map(
    (one) => settle({ findings: [one] }).verdict,
  );
  expect(verdicts).toEqual(["fail", "fail", "pass", "pass"]);
});

test("an earlier P1 outlives silence and a lower rating, and ends only by its ID", () => {
  const earlier = [finding("P1", { id: "F1" })];
  expect(settle({}, earlier).verdict).toBe("fail");
  expect(settle({ findings: [finding("P1", { status: "resolved" })] }, earlier).verdict).toBe("fail");
  expect(settle({ findings: [finding("P3", { id: "F1" })] }, earlier).verdict).toBe("fail");
  expect(settle({ findings: [finding("P1", { id: "F1", status: "resolved" })] }, earlier).verdict).toBe("pass");
});

test("findings that share an ID, or have none, each keep their own place", () => {
  const { findings } = settle({ findings: [finding("P2"), finding("P0", { id: "F1" }), finding("P3", { id: "F1" })] });
  expect(findings.map(({ id, severity }) => `${id} ${severity}`)).toEqual(["F2 P2", "F1 P0", "F3 P3"]);
});
