import { expect, test } from "vitest";
import { appendChunks } from "./blocks";

const EMPTY = { blocks: [], cut: false };
const chunks = (kind, texts) => texts.map((text, id) => ({ id, entries: [{ source: "coder", kind, text, at: "" }] }));

test("streamed words join up across chunks, and tool calls do not", () => {
  const log = appendChunks(appendChunks(EMPTY, chunks("message", ["Hel", "lo"])), chunks("tool", ["read", "edit"]));
  expect([log.blocks.map(({ text }) => text), log.cut]).toEqual([["Hello", "read", "edit"], false]);
});

test("a flood keeps its end, and says that it was cut", () => {
  const long = appendChunks(EMPTY, chunks("output", ["x".repeat(100_000), "end"]));
  expect([long.blocks[0].text.length, long.blocks[0].text.slice(-3), long.cut]).toEqual([40_000, "end", true]);
  const many = appendChunks(EMPTY, chunks("tool", [...Array(600).keys()].map(String)));
  expect([many.blocks.length, many.blocks.at(-1).text, many.cut]).toEqual([500, "599", true]);
});
