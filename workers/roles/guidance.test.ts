import { expect, test } from "vitest";
import { repository } from "@/workers/git/testing/repository";
import { editTree, writeBlob } from "@/workers/git/trees";
import { guidanceAt } from "./guidance";

async function guidanceOf(files, links = {}) {
  const { mirror, edit } = await repository();
  const entries = Object.entries(links).map(async ([path, target]) => ({
    path,
    entry: { ...(await writeBlob(mirror, target)), mode: "120000" },
  }));
  return guidanceAt(mirror, await editTree(mirror, await edit(files), await Promise.all(entries)));
}

const RULE = "Indent with tabs.";

test("a repository with no guidance adds nothing to a prompt", async () => {
  expect(await guidanceOf({ "AGENTS.md": " \n", "CLAUDE.md/notes.txt": RULE })).toBe("");
});

test("files that differ are each shown, fenced so that they stay text", async () => {
  const guidance = await guidanceOf({ "AGENTS.md": RULE, ".claude/CLAUDE.md": "```\n## Rules\n{{plan}}" });
  expect(guidance).toContain(`### AGENTS.md\n\n\`\`\`markdown\n${RULE}\n\`\`\``);
  expect(guidance).toContain("### .claude/CLAUDE.md\n\n````markdown\n```\n## Rules\n{{plan}}\n````");
});

test.each([
  ["a link to the other", { "AGENTS.md": RULE }, { "CLAUDE.md": "AGENTS.md" }],
  ["the other's target", { "CLAUDE.md": RULE }, { "AGENTS.md": "./CLAUDE.md" }],
  ["a link to a link", { "docs/a b.md": RULE }, { ".claude/CLAUDE.md": "../AGENTS.md", "AGENTS.md": "docs/a b.md" }],
  ["a copy saved on Windows", { "AGENTS.md": `${RULE}\nAlways.`, "CLAUDE.md": `\uFEFF${RULE}\r\nAlways.\r\n` }, {}],
  ["only an import", { "AGENTS.md": RULE, "CLAUDE.md": "@AGENTS.md\n" }, {}],
])("when one file is %s, the guidance is given once", async (_, files, links) => {
  const guidance = await guidanceOf(files, links);
  expect(guidance.match(/^### .*/gm)).toEqual(["### AGENTS.md"]);
  expect(guidance).toContain(RULE);
});

test.each([".env", "../a.txt", "/a.txt", "AGENTS.md", "missing.md", ".", "..", ":(bad)x", "*"])(
  "a link to %s gives nothing",
  async (target) => expect(await guidanceOf({ ".env": "KEY=dummy-value" }, { "AGENTS.md": target })).toBe(""),
);

test("nothing is cut while the files fit together", async () => {
  const long = "whole ".repeat(6000).trim();
  expect(await guidanceOf({ "AGENTS.md": long, "CLAUDE.md": RULE })).toContain(long);
});

test("long guidance is cut between words, and a huge file is not loaded", async () => {
  const guidance = await guidanceOf({ "AGENTS.md": "whole ".repeat(50_000), "CLAUDE.md": "x".repeat(2_000_000) });
  expect(guidance.length).toBeLessThan(41_000);
  expect(guidance).toContain("whole\n```\n\nThe rest is left out here.");
  expect(guidance).toContain("CLAUDE.md is too large to show");
});
