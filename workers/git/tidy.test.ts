import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replayOnto } from "./merge";
import { gitIn, repository, write } from "./testing/repository";
import { clearLocks, pruneMirror } from "./tidy";
import { listFiles } from "./trees";

const DAY_MS = 86_400_000;

test("locks that a kill left in the mirror are cleared, and the user's stay", async () => {
  const { mirror, source } = await repository();
  const locks = { "config.lock": "", "packed-refs.lock": "", "refs/heads/tip.lock": "" };
  for (const gitDir of [mirror.gitDir, join(source, ".git")]) write(gitDir, locks);
  await clearLocks(mirror.gitDir);
  expect(readdirSync(mirror.gitDir, { recursive: true }).filter((name) => name.endsWith(".lock"))).toEqual([]);
  for (const lock of Object.keys(locks)) expect(existsSync(join(source, ".git", lock))).toBe(true);
});

test("pruning keeps what is named or recent, drops the rest, and leaves a mirror that works", async () => {
  const { mirror, base, commit, edit } = await repository();
  const [open, ended] = [await edit({ "open.txt": "open" }), await edit({ "ended.txt": "ended" })];
  const passed = await commit({ "a.txt": "passed" });
  await commit({ "a.txt": "tip" });
  const holds = (id) => listFiles(mirror, id).then(Boolean, () => false);
  const prune = (days, since) =>
    pruneMirror(
      mirror,
      Date.now() + days * DAY_MS,
      async () => since && { objects: [open, base.commit, "f".repeat(40)], since },
    );
  const later = new Date(Date.now() + 60_000);

  await prune(1, later);
  await prune(8, null);
  await prune(8, new Date(Date.now() - DAY_MS));
  expect([await holds(ended), await holds(passed.commit)]).toEqual([true, true]);

  await prune(16, later);
  expect([await holds(ended), await holds(passed.commit)]).toEqual([false, false]);
  const tip = await commit({ "b.txt": "after" });
  const merged = await replayOnto(mirror, { baseCommit: base.commit, tree: open, tipCommit: tip.commit });
  expect(await listFiles(mirror, merged.tree)).toEqual(["a.txt", "b.txt", "open.txt"]);
  expect(gitIn(mirror.gitDir, "for-each-ref", "--format=%(refname)")).toBe("refs/heads/tip");
  gitIn(mirror.gitDir, "fsck", "--no-dangling");
});
