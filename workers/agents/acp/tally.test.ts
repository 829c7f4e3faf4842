import { expect, test } from "vitest";
import { Tally } from "./tally";

const TOOL_ENDS = { sessionUpdate: "tool_call_update", toolCallId: "1", status: "completed" };

function tallyOf(agentRevises, updates) {
  const tally = new Tally(agentRevises);
  tally.beginTurn();
  for (const used of updates) tally.hear(used === TOOL_ENDS ? used : { sessionUpdate: "usage_update", used, size: 9 });
  return tally;
}

test("each model call counts its whole context, and a repeated report does not count again", () => {
  expect(tallyOf(false, [100, 120, 120]).used.tokens).toBe(220);
});

test("an agent that revises a call's usage is not counted twice for it", () => {
  expect(tallyOf(true, [100, 110, TOOL_ENDS, 200, 230]).used.tokens).toBe(340);
});

test.each([
  [500, 500],
  [120, 220],
])("a turn's own total of %d gives %d, since it may cover only the last call", (totalTokens, counted) => {
  const tally = tallyOf(false, [100, 120]);
  tally.endTurn({ usage: { totalTokens } });
  expect(tally.used.tokens).toBe(counted);
});
