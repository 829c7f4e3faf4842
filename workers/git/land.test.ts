import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { diffTrees } from "./diff";
import { findLanded, landCommit } from "./land";
import { AWKWARD_PATHS, fault, gitIn, read, repository, script, write } from "./testing/repository";

const MESSAGE = "Do 任务  \n\n\n# kept\n$(touch x)\n\nTask: TASK-1\n";

async function ready(changes = { "a.txt": "task\n", "new/c.txt": "c\n" }) {
  const repo = await repository();
  const tree = await repo.edit(changes);
  const land = (overrides = {}) =>
    landCommit(repo.mirror, { branch: "main", tipCommit: repo.base.commit, tree, message: MESSAGE, ...overrides });
  function signWith(body) {
    repo.git("config", "commit.gpgSign", "yes");
    repo.git("config", "gpg.program", script(join(repo.home, "signer"), body));
  }
  return { ...repo, tree, land, signWith };
}

const SIGN = `cat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; echo stand-in signature`;

test("one commit lands as the user, with its message verbatim, past their hooks and merge settings", async () => {
  const { home, source, base, tree, git, land } = await ready(
    Object.fromEntries(AWKWARD_PATHS.map((path) => [path, "x"])),
  );
  for (const hook of ["post-merge", "reference-transaction", "post-index-change", "pre-commit"]) {
    script(join(source, ".git/hooks", hook), `touch "${home}/ran"; exit 1`);
  }
  write(home, {
    ".gitconfig": '[merge]\nff = false\nverifySignatures = true\n[branch "main"]\nmergeOptions = --squash\n',
  });
  const { commit } = await land();
  expect(existsSync(join(home, "ran"))).toBe(false);
  expect(git("log", "-1", "--format=%H %T %P %an %ce|%B|")).toBe(
    `${commit} ${tree} ${base.commit} Owner owner@example.com|${MESSAGE}|`,
  );
  expect(git("status", "--porcelain")).toBe("");
  expect(git("fsck", "--strict", "--no-dangling")).toBe("");
});

test.each([
  ["on the target", ["switch", "main"]],
  ["on another branch", ["switch", "--create", "topic"]],
  ["detached", ["switch", "--detach"]],
])("work in other files is untouched in a checkout that is %s", async (_where, command) => {
  const { source, git, land } = await ready();
  git(...command);
  write(source, { "b.txt": "staged" });
  git("add", "b.txt");
  write(source, { "b.txt": "edited", "new/notes": "mine" });
  const state = () => [
    git("status", "--porcelain", "-uall"),
    git("diff"),
    git("diff", "--cached"),
    git("stash", "list"),
  ];
  const before = state();
  expect(await land()).toEqual({ commit: git("rev-parse", "main") });
  expect(state()).toEqual(before);
  expect(git("show", "main:a.txt", "main:b.txt")).toBe("task\nb");
});

test("a linked work tree that has the target is fast-forwarded", async () => {
  const { home, git, land } = await ready();
  git("switch", "--detach");
  git("worktree", "add", "../linked", "main");
  await land();
  expect(read(home, "linked/a.txt")).toBe("task\n");
  expect(gitIn(join(home, "linked"), "status", "--porcelain")).toBe("");
});

test.each([
  ["echo mine > a.txt; git config merge.autoStash true", "a.txt"],
  ["echo mine > a.txt; git add a.txt", "a.txt"],
  ["echo mine > a.txt; git update-index --assume-unchanged a.txt", "a.txt"],
  ["rm a.txt", "a.txt"],
  ["echo mine > a.txt; mkdir new; echo mine > new/c.txt", "a.txt, new/c.txt"],
  ["echo new > .git/info/exclude; mkdir new; echo mine > new/c.txt", "new/c.txt"],
  ["echo new > .git/info/exclude; echo mine > new", "new"],
  ["echo new > .git/info/exclude; mkdir -p new/c.txt; echo mine > new/c.txt/d", "new/c.txt"],
])("after %s nothing is overwritten, and the files are named", async (command, named) => {
  const { source, base, git, land } = await ready();
  const sh = (line) => execFileSync("sh", ["-c", line], { cwd: source, encoding: "utf8" });
  sh(command);
  const state = () => sh("grep -r --exclude-dir=.git . . | sort; git status --porcelain");
  const before = state();
  await expect(land()).rejects.toMatchObject(fault("landing.dirty", `(${named})`));
  expect([git("rev-parse", "main"), state()]).toEqual([base.commit, before]);
});

test.each(["index.lock", "refs/heads/main.lock"])("a stale %s is named, and a retry lands", async (lock) => {
  const { source, git, land } = await ready();
  write(source, { [`.git/${lock}`]: "" });
  await expect(land()).rejects.toMatchObject(fault("landing.locked", lock));
  expect(read(source, "a.txt")).toBe("a\n");
  rmSync(join(source, ".git", lock));
  expect(await land()).toEqual({ commit: git("rev-parse", "main") });
});

test.each(["merge", "rebase"])("a %s in progress on the target is named", async (operation) => {
  const { base, git, commit, edit, land } = await ready();
  git("switch", "--create", "topic");
  await commit({ "b.txt": "theirs" });
  git("switch", "main");
  const tip = await commit({ "b.txt": "ours" });
  expect(() => git(operation, "topic")).toThrow();
  const landing = land({ tipCommit: tip.commit, tree: await edit({ "b.txt": "task" }, base.tree) });
  await expect(landing).rejects.toMatchObject(fault("landing.busy", operation));
});

test("of two landings at once, one finds that the target moved", async () => {
  const { git, land } = await ready();
  expect(await Promise.all([land(), land()])).toEqual([{ commit: git("rev-parse", "main") }, { moved: true }]);
  expect(git("rev-list", "--count", "main")).toBe("2");
});

test("a landing that was cut off between the files and the branch is finished by the next", async () => {
  const { base, git, land } = await ready({ "a.txt": "task\n", "b.txt": null, "c d": "c" });
  await land();
  git("reset", "--soft", base.commit);
  expect(await land()).toEqual({ commit: git("rev-parse", "main") });
  expect(git("status", "--porcelain")).toBe("");
});

test("a target that is rewound while the commit is signed is left alone", async () => {
  const { base, git, commit, land, signWith } = await ready();
  const tip = await commit({ "dropped.txt": "x" });
  signWith(`git reset -q --hard HEAD~; ${SIGN}`);
  expect(await land({ tipCommit: tip.commit })).toEqual({ moved: true });
  expect(git("rev-parse", "main")).toBe(base.commit);
});

test("a branch that the user switches to while the commit is signed does not get it", async () => {
  const { base, git, land, signWith } = await ready();
  signWith(`git switch -qc topic; ${SIGN}`);
  const { commit } = await land();
  expect(git("rev-parse", "main", "topic")).toBe(`${commit}\n${base.commit}`);
  expect(git("cat-file", "commit", commit)).toContain("gpgsig stand-in signature");
});

test("a signer that fails or never answers stops the landing", async () => {
  const { home, base, git, land, signWith } = await ready();
  signWith("exit 1");
  await expect(land()).rejects.toMatchObject(fault("landing.signing", "failed to sign"));
  signWith(`touch "${home}/asked"; while [ -e "${home}/asked" ]; do sleep 0.1; done`);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const landing = land();
  await vi.waitUntil(() => existsSync(join(home, "asked")), 20_000);
  vi.advanceTimersByTime(60_000).useRealTimers();
  await expect(landing).rejects.toMatchObject(fault("landing.signing", "no answer"));
  expect(git("rev-parse", "main")).toBe(base.commit);
});

test("a landed commit is found by its real trailers and its real diff", async () => {
  const { mirror, base, tree, git, commit, land } = await ready();
  const { diffSha } = await diffTrees(mirror, base.tree, tree);
  const trailers = `Task: TASK-1\nDiff-SHA: ${diffSha}\n`;
  const find = (overrides = {}) =>
    findLanded(mirror, { branch: "main", baseCommit: base.commit, taskId: "TASK-1", diffSha, ...overrides });
  await land({ message: `Quoted\n\n${trailers}\nand then prose.\n` });
  git("commit", "--allow-empty", `--message=Forged\n\n${trailers}`);
  expect(await find()).toBeNull();
  git("reset", "--hard", base.commit);
  const landed = await land({ message: `Real\n\n${trailers}` });
  await commit({ "later.txt": "x" });
  expect(await find()).toEqual({ commit: landed.commit, tree });
  expect(await find({ baseCommit: "1".repeat(40) })).toEqual({ commit: landed.commit, tree });
  expect(await find({ taskId: "TASK-" })).toBeNull();
  expect(await find({ baseCommit: landed.commit })).toBeNull();
});
