import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createRepository } from "../create";
import { diffTrees } from "../diff";
import { checkoutTree, snapshotFolder } from "../folders";
import { landCommit } from "../land";
import { fetchTip, openMirror } from "../mirror";
import { fault, gitIn, read, repository, write } from "../testing/repository";
import { readBlobs } from "../trees";
import { filesCheckedOut } from "./fill";
import { behindPointer } from "./new-contents";

const OWNER = { name: "Owner", email: "owner@example.com" };
const LOCAL = ["-c", "protocol.file.allow=always", "-c", "user.name=Owner", "-c", "user.email=owner@example.com"];

function folderOf({ home, mirror }) {
  const [folder, state] = [join(home, "folder"), join(home, "state")];
  return {
    folder,
    checkout: (tree, from = mirror) => checkoutTree(from, tree, folder, state),
    snapshot: () => snapshotFolder(mirror, folder, state),
  };
}

/** `libs/outer` holds `inner` in turn. */
async function withSubmodules() {
  const repo = await repository();
  const [outer, inner] = [join(repo.home, "outer"), join(repo.home, "inner")];
  write(outer, { "outer.txt": "1\n", ".env": "KEY=1\n" });
  write(inner, { "inner.txt": "deep\n" });
  for (const folder of [outer, inner]) await createRepository(folder, OWNER);
  gitIn(outer, ...LOCAL, "submodule", "add", inner, "inner");
  gitIn(outer, "commit", "--message=Add inner");
  repo.git(...LOCAL, "submodule", "add", "--name", "the outer", outer, "libs/outer");
  repo.git(...LOCAL, "submodule", "update", "--init", "--recursive");
  return { ...repo, ...folderOf(repo), outer, tip: await repo.commit({}) };
}

async function withLfs() {
  const repo = await repository();
  repo.git("lfs", "install", "--local");
  repo.git("lfs", "track", "*.bin");
  const tip = await repo.commit({ "data/模型 1.bin": "weights", "empty.bin": "" });
  return { ...repo, ...folderOf(repo), tip };
}

test("H8: submodules are there at their recorded commits, and are in no diff", async () => {
  const { source, mirror, folder, checkout, snapshot, tip } = await withSubmodules();
  write(source, { "libs/outer/outer.txt": "the user's own work\n" });
  gitIn(join(source, "libs/outer"), ...LOCAL, "commit", "--all", "--message=Move on");
  await checkout(tip.tree);
  expect([read(folder, "libs/outer/outer.txt"), read(folder, "libs/outer/inner/inner.txt")]).toEqual(["1\n", "deep\n"]);
  expect(await filesCheckedOut(mirror, tip.tree)).toContain("libs/outer/.env");
  expect(await snapshot()).toBe(tip.tree);

  write(folder, { "a.txt": "edited\n" });
  expect((await diffTrees(mirror, tip.tree, await snapshot())).changes.map(({ path }) => path)).toEqual(["a.txt"]);
  write(folder, { "libs/outer/outer.txt": "2\n" });
  await expect(snapshot()).rejects.toMatchObject(fault("scope.submodule", "libs/outer/outer.txt"));
});

test("a submodule is found while the user is on a branch without it", async () => {
  const { source, git, base, folder, checkout, tip } = await withSubmodules();
  git("switch", "--detach", base.commit);
  rmSync(join(source, "libs"), { recursive: true });
  await checkout(tip.tree);
  expect(read(folder, "libs/outer/inner/inner.txt")).toBe("deep\n");
});

test("a submodule that the user never initialised is empty, and one that lacks its commit is named", async () => {
  const { home, source, git, outer, folder, checkout, mirror, tip } = await withSubmodules();
  gitIn(home, "clone", source, "clone");
  const cloned = await openMirror(join(home, "clone.git"), join(home, "clone"));
  await fetchTip(cloned, "main");
  await checkout(tip.tree, cloned);
  expect([existsSync(join(folder, "libs/outer")), existsSync(join(folder, "libs/outer/outer.txt"))]).toEqual([
    true,
    false,
  ]);

  gitIn(outer, "commit", "--allow-empty", "--message=Not fetched");
  git("update-index", "--cacheinfo", `160000,${gitIn(outer, "rev-parse", "HEAD")},libs/outer`);
  git("commit", "--message=Follow outer");
  const { tree } = await fetchTip(mirror, "main");
  await expect(checkout(tree)).rejects.toMatchObject(fault("setup.submodule", "git submodule update"));
});

test("H9: LFS content is there, and an edit lands as the pointer that Git LFS itself would write", async () => {
  const { source, git, mirror, folder, checkout, snapshot, tip } = await withLfs();
  await checkout(tip.tree);
  expect(read(folder, "data/模型 1.bin")).toBe("weights");
  expect(await snapshot()).toBe(tip.tree);

  write(folder, { "data/模型 1.bin": "better weights", "new.bin": "new", "a.txt": "plain\n" });
  const tree = await snapshot();
  const { oid } = (await diffTrees(mirror, tip.tree, tree)).changes.find(({ path }) => path === "new.bin").after;
  const pointer = (await readBlobs(mirror, [oid])).get(oid);
  expect(`${pointer}`).toMatch(/^oid sha256:/m);
  expect(`${await behindPointer(mirror, pointer)}`).toBe("new");
  await checkout(tree);
  expect(read(folder, "new.bin")).toBe("new");

  await landCommit(mirror, { branch: "main", tipCommit: tip.commit, tree, message: "Retrain\n" });
  expect(read(source, "data/模型 1.bin")).toBe("better weights");
  git("add", "--renormalize", ".");
  expect(git("status", "--porcelain")).toBe("");
  expect(git("lfs", "fsck")).toContain("OK");
});

test("H9: LFS content that the user has not fetched is named, and found once they have", async () => {
  const { source, git, folder, checkout, tip } = await withLfs();
  rmSync(join(source, ".git/lfs/objects"), { recursive: true });
  await expect(checkout(tip.tree)).rejects.toMatchObject(fault("setup.lfs", "data/模型 1.bin"));
  git("add", "--renormalize", ".");
  await checkout(tip.tree);
  expect(read(folder, "data/模型 1.bin")).toBe("weights");
});
