import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { objectPath } from "../fill/lfs";
import { NOTES_REF } from "../notes";
import { fault, read, script, write } from "../testing/repository";
import { fetchBranch } from "./fetch";
import { findMerge } from "./merged";
import { pushBranch, pushRecord } from "./push";
import { accepted, BRANCH, PLANNING_FILES, planning } from "./testing/accepted";

test("a fetch moves none of the user's branches, tags or remote-tracking refs", async () => {
  const { bare, remote, git } = await accepted();
  git("fetch", "origin");
  const theirs = () => git("for-each-ref", "refs/heads", "refs/remotes", "refs/tags");
  const before = theirs();
  const tip = await bare.commit({ "c.txt": "c\n" });
  await bare.git("tag", "v1", tip);
  expect((await fetchBranch(remote, "main")).commit).toBe(tip);
  expect(theirs()).toBe(before);
  await expect(fetchBranch(remote, "trunk")).rejects.toMatchObject(
    fault("setup.branch", 'origin has no branch "trunk"'),
  );
});

test("the branch and its one record leave, and nothing else, whatever the user's settings say", async () => {
  const { bare, remote, git, commit, base, home, source } = await accepted();
  git("tag", "--annotate", "--message=Private", "private", commit);
  git("notes", `--ref=${NOTES_REF}`, "add", "--message=Another task's record", base.commit);
  const settings = {
    "push.followTags": "true",
    "remote.origin.mirror": "true",
    "remote.origin.push": "+refs/*:refs/*",
  };
  for (const setting of Object.entries({ ...settings, "push.pushOption": "merge_request.auto_merge" }))
    git("config", ...setting);
  script(join(source, ".git/hooks/pre-push"), `touch "${home}/hook-ran"`);
  for (const _ of ["once", "again"]) {
    await pushBranch(remote, BRANCH, commit);
    await pushRecord(remote, commit, "The record.\n");
  }
  expect((await bare.git("for-each-ref", "--format=%(refname)")).split("\n")).toEqual([
    `refs/heads/${BRANCH}`,
    "refs/heads/main",
    NOTES_REF,
  ]);
  expect(await bare.git("ls-tree", "--name-only", NOTES_REF)).toBe(commit);
  expect(await bare.git("rev-list", "--count", NOTES_REF)).toBe("1");
  expect(git("for-each-ref", "--format=%(refname)", "refs/notes")).toBe(NOTES_REF);
  expect(existsSync(join(home, "hook-ran"))).toBe(false);
});

test("someone else's commits stay: on top of ours they are no obstacle, and beside it they stop the push", async () => {
  const { bare, remote, commit } = await accepted();
  const beside = await bare.commit({ "c.txt": "c\n" }, BRANCH, "main");
  await expect(pushBranch(remote, BRANCH, commit)).rejects.toMatchObject(fault("landing.branch_taken"));
  expect(await bare.tip(BRANCH)).toBe(beside);

  await bare.git("update-ref", "-d", `refs/heads/${BRANCH}`);
  await pushBranch(remote, BRANCH, commit);
  const onTop = await bare.commit({ "d.txt": "d\n" }, BRANCH);
  await pushBranch(remote, BRANCH, commit);
  expect(await bare.tip(BRANCH)).toBe(onTop);
});

test("others' notes stay, also one that arrives during the push, and another note on our commit stops it", async () => {
  const { bare, remote, commit, base } = await accepted();
  await pushBranch(remote, BRANCH, commit);
  await bare.git("notes", `--ref=${NOTES_REF}`, "add", "--message=Earlier", base.commit);
  await bare.git("update-ref", "refs/notes/later", NOTES_REF);
  await bare.git("notes", "--ref=later", "add", "--message=Meanwhile", base.tree);
  bare.hook("update", `git update-ref ${NOTES_REF} refs/notes/later; rm "$0"`);
  await pushRecord(remote, commit, "Ours\n");
  const notes = [base.commit, base.tree, commit].map((id) => bare.git("notes", `--ref=${NOTES_REF}`, "show", id));
  expect(await Promise.all(notes)).toEqual(["Earlier", "Meanwhile", "Ours"]);
  await expect(pushRecord(remote, commit, "Another\n")).rejects.toMatchObject(fault("landing.record_taken"));
});

test("a refused push says what the remote said", async () => {
  const { bare, remote, commit } = await accepted();
  bare.refuse("refs/heads/countersign/*");
  await expect(pushBranch(remote, BRANCH, commit)).rejects.toMatchObject({
    ...fault("landing.push_refused", `refs/heads/${BRANCH} (hook declined)`),
    detail: expect.stringContaining("is protected"),
  });
});

test.each(["ff", "merge", "squash", "rebase"])("a change is found on the target after a %s", async (how) => {
  const { bare, remote, commit, source } = await accepted();
  const merge = async () => findMerge(source, { commit, planning }, (await fetchBranch(remote, "main")).commit);
  await pushBranch(remote, BRANCH, commit);
  if (how !== "ff") await bare.commit({ "b.txt": "before\n" });
  expect(await merge()).toBeNull();
  const merged = await bare.merge(BRANCH, how);
  await bare.commit({ "b.txt": "after\n" });
  expect(await merge()).toBe(merged);
  if (how !== "squash") return;
  await bare.revert(merged);
  expect(await merge()).toBeNull();
});

test("the planning files alone are not the change", async () => {
  const { bare, remote, commit, source } = await accepted();
  await bare.commit(PLANNING_FILES);
  expect(await findMerge(source, { commit, planning }, (await fetchBranch(remote, "main")).commit)).toBeNull();
});

test("a commit's Git LFS content is uploaded first, and nothing is pushed if that fails", async () => {
  const { bare, remote, git, source, home } = await accepted();
  const [held, fixture] = ["a", "b"].map((digit) => digit.repeat(64));
  const pointer = (sha) => `version https://git-lfs.github.com/spec/v1\noid sha256:${sha}\nsize 1\n`;
  write(source, { "big.bin": pointer(held), "fixture.txt": pointer(fixture) });
  write("/", { [objectPath(join(source, ".git/lfs/objects"), held)]: "x" });
  git("add", "--all");
  git("commit", "--message=Large");
  vi.stubEnv("PATH", `${home}/bin:${process.env.PATH}`);
  script(join(home, "bin/git-lfs"), "echo 'over quota' >&2; exit 2");
  const push = () => pushBranch(remote, BRANCH, git("rev-parse", "HEAD"));
  await expect(push()).rejects.toMatchObject(fault("landing.lfs", "over quota"));
  expect(await bare.tip(BRANCH)).toBeNull();
  script(join(home, "bin/git-lfs"), `echo "$*" >"${home}/asked"`);
  await push();
  expect(read(home, "asked")).toBe(`push --object-id origin ${held}\n`);
});
