import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { inert, printJson, table } from "./terminal";

const ACTIVE = /[^\P{Cc}\n\t]|\p{Bidi_Control}/u;
const unit = fc.constantFrom(..."\x1b\x9b\x9d\x07\b\r\n\x7f\u202e\u2028[];0123mJé합😀 ");

test("no text keeps anything that a terminal acts on, and JSON still says the same", () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const isInert = fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
    printJson(text);
    const [json] = log.mock.lastCall;
    expect(inert(text) + json).not.toMatch(ACTIVE);
    expect(JSON.parse(json)).toBe(text);
    expect(table([[text, text]])).not.toContain("\n");
  });
  fc.assert(isInert, { seed: 1 });
});

test("colours go, and any script stays", () => {
  expect(inert("\x1b[31m失敗\x1b[0m\r\n\té 👩‍💻")).toBe("失敗\n\té 👩‍💻");
});
