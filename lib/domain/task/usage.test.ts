import { expect, test } from "vitest";
import { addUsage } from "./usage";

test("a cost is counted once, whether an agent's running total goes on or starts again when it resumes", () => {
  const reports = [1, 3, null, 0.5, 2].map((amount) => ({
    ms: 1,
    turns: 1,
    tokens: 10,
    cost: amount && { amount, currency: "USD" },
  }));
  expect(reports.reduce(addUsage, undefined)).toMatchObject({ turns: 5, tokens: 50, cost: { amount: 5 } });
});
