import fc from "fast-check";
import { expect, test } from "vitest";
import { outsideVerdictSchema, toVerdict } from "./outside-verdict";
import { settleVerdict } from "./verdict";

const MET = [{ index: 1, result: "met" }];
const settle = (results, earlier = []) =>
  settleVerdict(toVerdict(outsideVerdictSchema.parse(results), earlier), 1, earlier);

test("sentences are P1 on a fail, and criteria that are left out are unverified", () => {
  expect(settle({ verdict: "FAIL", findings: ["It overflows."] })).toMatchObject({
    verdict: "fail",
    findings: [{ id: "T1", severity: "P1", status: "open", title: "It overflows." }],
    criteria: [{ result: "unverified" }],
  });
  expect(settle({ verdict: "pass", findings: ["A name is odd."] })).toMatchObject({
    verdict: "partial",
    findings: [{ severity: "P2" }],
  });
});

test("a pass closes the sentences that it drops, and never a finding that has an ID of its own", () => {
  const { findings } = settle({ verdict: "fail", findings: ["It overflows.", "It is slow."] });
  expect(settle({ verdict: "pass", criteria: MET }, findings).verdict).toBe("pass");
  expect(settle({ verdict: "pass", criteria: MET, findings: ["It is slow."] }, findings).verdict).toBe("fail");
  expect(settle({ verdict: "blocked" }, findings).findings).toEqual(findings);
  const rated = settle({ verdict: "fail", findings: [{ severity: "P0", title: "It loses data" }] }).findings;
  expect(settle({ verdict: "pass", criteria: MET }, rated).verdict).toBe("fail");
});

test("after any run of fails, exactly the last one's sentences are open, each once", () => {
  const sentences = fc.array(fc.constantFrom("a", "b", "c", "d"), { maxLength: 5 });
  fc.assert(
    fc.property(fc.array(sentences, { minLength: 1, maxLength: 6 }), (rounds) => {
      const findings = rounds.reduce(
        (earlier, said) => settle({ verdict: "fail", findings: said }, earlier).findings,
        [],
      );
      const open = findings.filter(({ status }) => status === "open").map(({ detail }) => detail);
      expect(open.sort()).toEqual([...new Set(rounds.at(-1))].sort());
    }),
    { seed: 8 },
  );
});
