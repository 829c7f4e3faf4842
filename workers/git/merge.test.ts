import { expect, test } from "vitest";
import { diffTrees } from "./diff";
import { replayOnto } from "./merge";
import { fetchTip } from "./mirror";
import { repository } from "./testing/repository";

test("on a target that moved in other files the diff SHA stays the same", async () => {
  const { mirror, base, git, commit, edit } = await repository({ "a.txt": "a\n", "plans/old.md": "old\n" });
  const tree = await edit({ "a.txt": "task\n", "plans/new.md": "new\n" });
  git("mv", "plans", "archive");
  const tip = await commit({ "c.txt": "c\n" });
  const merged = await replayOnto(mirror, { baseCommit: base.commit, tree, tipCommit: tip.commit });
  expect(await diffTrees(mirror, tip.tree, merged.tree)).toEqual(await diffTrees(mirror, base.tree, tree));
});

test("a commit that the user dropped does not come back", async () => {
  const { mirror, base, git, commit, edit } = await repository();
  const dropped = await commit({ "dropped.txt": "x" });
  const task = { baseCommit: dropped.commit, tree: await edit({ "a.txt": "task\n" }, dropped.tree) };
  git("reset", "--hard", base.commit);
  const rewound = await fetchTip(mirror, "main");
  expect(await replayOnto(mirror, { ...task, tipCommit: rewound.commit })).toEqual({
    tree: await edit({ "a.txt": "task\n" }),
  });
  const rewritten = await commit({ "other.txt": "y" });
  expect(await replayOnto(mirror, { ...task, tipCommit: rewritten.commit })).toEqual({
    tree: await edit({ "a.txt": "task\n", "other.txt": "y" }),
  });
});

test("edits to one file merge when apart, and conflict when not, whatever its attributes ask", async () => {
  const { mirror, base, commit, edit } = await repository({
    ".gitattributes": "* merge=union",
    "说 明": "1\n2\n3\n4\n",
  });
  const tip = await commit({ "说 明": "user\n2\n3\n4\n", "x/y": "y" });
  const replay = async (changes) =>
    replayOnto(mirror, { baseCommit: base.commit, tree: await edit(changes), tipCommit: tip.commit });
  expect(await replay({ "说 明": "1\n2\n3\ntask\n" })).toEqual({
    tree: await edit({ "说 明": "user\n2\n3\ntask\n" }, tip.tree),
  });
  expect(await replay({ "说 明": "task\n2\n3\n4\n", x: "file" })).toEqual({ conflicts: ["x", "说 明"] });
});
