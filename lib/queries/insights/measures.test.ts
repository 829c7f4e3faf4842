import { expect, test } from "vitest";
import { firstPassRates, gateTimes, overturnRates, spending } from "./measures";

const moved = (to, minute) => ({ type: "moved", to, at: new Date(minute * 60_000).toISOString() });
const opened = (role, session) => ({ type: "session-opened", role, session });
const decided = (decision, gate = "acceptance") => ({ type: "decided", decision: { gate, decision } });
const noted = (stance) => ({ type: "noted", note: { finding: { id: "F1", stance } } });
const reviewBy = (model) => [opened("reviewer", { model }), { type: "judged" }];

test("a gate's time is the median of the waits that have ended", () => {
  const waits = [1, 3, 5, 99].map((minutes) => [moved("PROPOSAL_REVIEW", 0), moved("CONTRACT_REVIEW", minutes)]);
  const stories = waits.map((events) => ({ events }));
  expect(gateTimes(stories)).toEqual([{ name: "Proposal", waits: 4, medianMs: 240_000, longestMs: 5_940_000 }]);
  expect(gateTimes(stories.slice(0, 3))[0].medianMs).toBe(180_000);
});

test("a first pass is an ended task that was completed with nothing sent back", () => {
  const clean = { state: "COMPLETED", sessions: { coder: { scripted: true } }, reworks: 0, decisions: [] };
  const variants = [
    {},
    { decisions: [decided("request_changes", "proposal").decision] },
    { decisions: [decided("request_changes").decision] },
    { reworks: 1 },
    { state: "ABORTED" },
    { state: "CODING" },
    { state: "ABORTED", sessions: {} },
  ];
  const stories = variants.map((variant) => ({ task: { ...clean, ...variant } }));
  expect(firstPassRates(stories)).toEqual([{ name: "Scripted agent (no model)", hits: 2, total: 5 }]);
});

test("a verdict is overturned by any objection before the next, and is not counted until someone responds", () => {
  const events = [
    ...[...reviewBy("a"), noted("agree"), noted("dispute"), noted("dispute")],
    ...[...reviewBy("b"), noted(undefined)],
    ...[...reviewBy("b"), decided("approve"), decided("request_changes")],
    ...[...reviewBy("b"), decided("approve")],
  ];
  expect(overturnRates([{ events }, { events: [decided("request_changes")] }])).toEqual([
    { name: "a", hits: 1, total: 1 },
    { name: "b", hits: 1, total: 2 },
  ]);
});

test("costs add up within a currency, and one that was not reported is not zero", () => {
  const costs = [{ amount: 1, currency: "USD" }, { amount: 2, currency: "USD" }, { amount: 5, currency: "EUR" }, null];
  const events = [opened("coder", { id: "s", model: "a" })];
  const stories = costs.map((cost) => ({ events, task: { usage: { s: { role: "coder", tokens: 10, cost } } } }));
  expect(spending(stories)).toEqual([
    { name: "a, coder", sessions: 2, tokens: 20, cost: { amount: 3, currency: "USD" } },
    { name: "a, coder", sessions: 1, tokens: 10, cost: { amount: 5, currency: "EUR" } },
    { name: "a, coder", sessions: 1, tokens: 10, cost: null },
  ]);
});
