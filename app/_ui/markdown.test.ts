import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./markdown";

const shown = (text) => renderToStaticMarkup(createElement(Markdown, { text })).replace(/<[^>]*>/g, "");

test.each([
  "| a |\n|---|\n| ok | HIDDEN |",
  "```sh HIDDEN\nls\n```",
  "```HIDDEN\nls\n```",
  "[](<HIDDEN>)",
  "[docs](https://example.com/HIDDEN)",
  "[x]: HIDDEN",
  "<!-- HIDDEN -->",
  "![HIDDEN](x.png)",
])("nothing that an agent would read is left out: %j", (text) => expect(shown(text)).toContain("HIDDEN"));

test("invisible characters are marked, also as entities, and those that writing needs are not", () => {
  expect(shown("a\u202Eb &#x200B; `\u{E0041}`")).toBe("a⟨U+202E⟩b ⟨U+200B⟩ ⟨U+E0041⟩");
  const ordinary = "👩‍💻 ❤️ 10\u00A0km 全角\u3000می‌خواهم";
  expect(shown(ordinary)).toBe(ordinary);
});
