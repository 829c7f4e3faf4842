import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readJsonFile } from "./json-file";

function read(content) {
  const folder = mkdtempSync(join(tmpdir(), "countersign-json-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "settings.json"), content);
  return readJsonFile(join(folder, "settings.json"));
}

test("a key that one object has twice is refused, and one that two objects share is not", () => {
  expect(() => read('{ "a": { "b": 1 },\n"a": 2 }')).toThrow('has "a" a second time on line 2');
  expect(read('{ "a": { "a": 1 }, "b": [{ "a": 2 }, { "a": 3 }] }')).toEqual({ a: { a: 1 }, b: [{ a: 2 }, { a: 3 }] });
});

test.each([
  ["latin1", '["sécurité/**"]'],
  ["utf16le", '\uFEFF["a"]'],
])("a file saved as %s is refused, not guessed at", (encoding, text) => {
  expect(() => read(Buffer.from(text, encoding))).toThrow("save it as UTF-8");
});
