import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inspectRepository } from "./inspect";
import { fault, gitIn, repository, scratchHome, write } from "./testing/repository";

test("a tilde, a symlink and a subfolder all lead to the root", async () => {
  const { home, source } = await repository({ "src/a.txt": "a" });
  symlinkSync(source, join(home, "link"));
  expect(await inspectRepository("~/link/src")).toEqual({ path: source, targetBranch: "main" });
});

test("the target is main, else master, else the checked-out branch", async () => {
  const { source, git } = await repository();
  git("branch", "master");
  git("switch", "--create", "topic");
  for (const expected of ["main", "master"]) {
    expect((await inspectRepository(source)).targetBranch).toBe(expected);
    git("branch", "--delete", expected);
  }
  expect((await inspectRepository(source)).targetBranch).toBe("topic");
  git("switch", "--detach");
  await expect(inspectRepository(source)).rejects.toMatchObject(fault("setup.branch", "topic"));
});

test("each bad input names its cause", async () => {
  const home = scratchHome();
  const folder = join(home, "project");
  await expect(inspectRepository("")).rejects.toMatchObject(fault("setup.folder"));
  await expect(inspectRepository(folder)).rejects.toMatchObject(fault("setup.folder", folder));
  write(folder, { "a.txt": "a" });
  await expect(inspectRepository(folder)).rejects.toMatchObject(fault("setup.not_git", "git init"));
  gitIn(folder, "init", "--initial-branch=trunk");
  await expect(inspectRepository(join(folder, ".git"))).rejects.toMatchObject(fault("setup.not_git", "checkout"));
  await expect(inspectRepository(folder)).rejects.toMatchObject(fault("setup.no_commit"));
  gitIn(folder, "-c", "user.name=Owner", "-c", "user.email=owner@example.com", "commit", "--allow-empty", "-m", "x");
  await expect(inspectRepository(folder, "main")).rejects.toMatchObject(fault("setup.branch", "one of trunk"));
  await expect(inspectRepository(folder)).rejects.toMatchObject(fault("setup.identity", "user.email"));
  write(home, { ".gitconfig": "[user]\nname = Owner\nemail = owner@example.com\n" });
  expect(await inspectRepository(folder)).toEqual({ path: folder, targetBranch: "trunk" });
});

test("a clone's target is its remote's default branch, whatever else it has", async () => {
  const { home, source, git } = await repository();
  git("switch", "--create", "release/trunk");
  gitIn(home, "clone", source, "clone");
  const clone = join(home, "clone");
  for (const setting of [
    ["user.name", "Owner"],
    ["user.email", "owner@example.com"],
  ])
    gitIn(clone, "config", ...setting);
  gitIn(clone, "switch", "main");
  expect((await inspectRepository(clone)).targetBranch).toBe("release/trunk");
});
