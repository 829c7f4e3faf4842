import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { fetchTip, openMirror } from "./mirror";
import { fault, gitIn, repository, write } from "./testing/repository";
import { listFiles } from "./trees";

test("the tip is followed forward and back, and an old tip outlives the user's pruning", async () => {
  const { mirror, base, git, commit } = await repository();
  const next = await commit({ "c.txt": "c" });
  expect(next).toEqual({ commit: git("rev-parse", "HEAD"), tree: git("rev-parse", "HEAD^{tree}") });
  git("reset", "--hard", base.commit);
  git("reflog", "expire", "--expire=now", "--all");
  git("gc", "--prune=now");
  expect(await fetchTip(mirror, "main")).toEqual(base);
  expect(await listFiles(mirror, next.tree)).toContain("c.txt");
});

test("calls at the same time agree, whatever git variables and old locks there are", async () => {
  const { home, source, base } = await repository();
  vi.stubEnv("GIT_DIR", join(home, "elsewhere"));
  vi.stubEnv("GIT_OBJECT_DIRECTORY", join(home, "elsewhere"));
  write(home, { "second.git/shallow.lock": "", ".gitconfig": '[protocol "file"]\nallow = never\n' });
  const tips = [1, 2, 3, 4].map(async () => fetchTip(await openMirror(join(home, "second.git"), source), "main"));
  expect(await Promise.all(tips)).toEqual([base, base, base, base]);
});

test("a shallow clone can be mirrored", async () => {
  const { home, source, commit } = await repository();
  const tip = await commit({ "c.txt": "c" });
  gitIn(home, "clone", "--depth=1", pathToFileURL(source).href, "shallow");
  const mirror = await openMirror(join(home, "shallow.git"), join(home, "shallow"));
  expect(await fetchTip(mirror, "main")).toEqual(tip);
  expect(await listFiles(mirror, tip.tree)).toEqual(["a.txt", "b.txt", "c.txt"]);
});

test("a partial clone that lacks files of the tip is named", async () => {
  const { home, source, git } = await repository({ "src/a.txt": "a" });
  git("config", "uploadpack.allowFilter", "true");
  gitIn(home, "clone", "--no-checkout", "--filter=blob:none", pathToFileURL(source).href, "partial");
  const mirror = await openMirror(join(home, "partial.git"), join(home, "partial"));
  await expect(fetchTip(mirror, "main")).rejects.toMatchObject(fault("setup.partial_clone"));
});

test("a branch or a checkout that is gone is named", async () => {
  const { source, mirror, git } = await repository();
  git("branch", "--move", "main", "main/renamed");
  await expect(fetchTip(mirror, "main")).rejects.toMatchObject(fault("setup.branch", '"main"'));
  rmSync(source, { recursive: true });
  await expect(fetchTip(mirror, "main")).rejects.toMatchObject(fault("setup.folder", source));
});
