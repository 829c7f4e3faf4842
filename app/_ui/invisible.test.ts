import fc from "fast-check";
import { expect, test } from "vitest";
import { countInvisible, reveal, revealName } from "./invisible";

test("direction marks, joiners, tags and a lone carriage return are written out, and ordinary text is not", () => {
  expect(reveal("a\u202Eb\u200B\u{E0041}\u3164\rc")).toBe("a⟨U+202E⟩b⟨U+200B⟩⟨U+E0041⟩⟨U+3164⟩⟨U+000D⟩c");
  expect(reveal("\t계산 é 中\r\n")).toBe("\t계산 é 中\r\n");
  expect(revealName("a\nb")).toBe("a⟨U+000A⟩b");
});

test("nothing invisible is left, and the original can always be told from what is shown", () => {
  const unit = fc.oneof(
    fc.constantFrom("⟨", "U+", "202E", "⟩", "⟨U+202E⟩", "\u202E", "\r", "\n"),
    fc.string({ unit: "binary" }),
  );
  const original = (shown) =>
    shown.replace(/⟨U\+(\w+)⟩/g, (_, code) => String.fromCodePoint(Number.parseInt(code, 16)));
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect([countInvisible(reveal(text)), original(reveal(text))]).toEqual([0, text]);
    }),
    { seed: 1 },
  );
});
