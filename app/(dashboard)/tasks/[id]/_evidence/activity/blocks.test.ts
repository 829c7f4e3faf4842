import { expect, test } from "vitest";
import { blocksOf, tailOf } from "./blocks";

const chunks = (kind, texts) => texts.map((text, id) => ({ id, entries: [{ source: "coder", kind, text, at: "" }] }));

test("streamed words join up across chunks, and tool calls do not", () => {
  const blocks = blocksOf([...chunks("message", ["Hel", "lo"]), ...chunks("tool", ["read", "edit"])]);
  expect(blocks.map(({ pieces }) => pieces.map(({ text }) => text).join(""))).toEqual(["Hello", "read", "edit"]);
});

test("a flood keeps its end in whole chunks, and a short log is left alone", () => {
  const flood = chunks("output", Array(20).fill("x".repeat(100_000)));
  expect(tailOf(flood).map(({ id }) => id)).toEqual([15, 16, 17, 18, 19]);
  expect(tailOf(flood.slice(0, 9))).toHaveLength(9);
});
