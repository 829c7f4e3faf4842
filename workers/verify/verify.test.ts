import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { AWKWARD_PATHS, fault, gitIn, script, write } from "@/workers/git/testing/repository";
import { landings } from "./testing/landings";

const saying = (text) => expect.stringContaining(text);

test.each(["sha1", "sha256"])("in a %s repository, landed commits verify and others are reported", async (format) => {
  const { source, commit, land, verify } = landings(`--object-format=${format}`);
  writeFileSync(Buffer.concat([Buffer.from(`${source}/`), Buffer.from([0xe9, 0x3a])]), "not UTF-8");
  await land("TASK-A", Object.fromEntries(AWKWARD_PATHS.map((path) => [path, "x"])));
  commit({}, "Empty\n\nTask: APP-12");
  await land("TASK-B");
  expect(await verify("HEAD")).toEqual(["unrecorded", "verified", "unrecorded", "verified"]);
  expect(await verify("start..HEAD", { require: true })).toEqual(["verified", saying("needs a record"), "verified"]);
  expect(await verify("HEAD~..HEAD", { branch: "release" })).toEqual([saying("for the branch main, not release")]);
  expect(await verify("HEAD..HEAD")).toEqual([]);
});

test("a rebase and a squash that keep the diff verify, and a squash of two tasks does not", async () => {
  const { git, commit, land, verify } = landings();
  const [first, second] = [await land("TASK-A"), await land("TASK-B")];
  git("switch", "--detach", "start");
  commit({ "other.txt": "moved on\n" });
  git("merge", "--squash", first);
  git("commit", "--no-edit");
  expect(git("log", "-1", "--format=%B")).toContain("\n    Task: TASK-A");
  git("cherry-pick", second);
  expect(await verify()).toEqual(["unrecorded", "verified", "verified"]);

  git("switch", "--detach", "start");
  git("merge", "--squash", second);
  git("commit", "--no-edit");
  expect(await verify()).toEqual([saying("it joins TASK-B, TASK-A")]);
});

test("a message that was edited to tell another story fails", async () => {
  const { git, land, verify } = landings();
  await land("TASK-A");
  const message = git("log", "-1", "--format=%B");
  for (const [edited, flaw] of [
    [`${message}\nApproved-by: Admin <admin@example.com>`, 'it says "Approved-by: Admin <admin@example.com>"'],
    [message.replace("Approver <", "Admin <"), 'it says "Approved-by: Admin <approver@example.com>"'],
    [message.replace(/Approved-by.*/, ""), "leave out Approver <approver@example.com>"],
    [message.replace("Diff-SHA: ", "Diff-SHA: 0"), "Diff-SHA line"],
    [message.replace("Fix it", "Fix it well (#7)"), "verified"],
  ]) {
    git("commit", "--amend", "--message", edited);
    expect(await verify()).toEqual([saying(flaw)]);
  }
});

test("a change that was reverted cannot come back on its old record, even from outside the range", async () => {
  const { git, land, verify } = landings();
  const landed = await land("TASK-A");
  git("revert", "--no-edit", landed);
  git("cherry-pick", landed);
  const replays = saying(`replays TASK-A, which this history already has as ${landed}`);
  expect(await verify()).toEqual(["verified", "unrecorded", replays]);
  expect(await verify("HEAD~..HEAD")).toEqual([replays]);
  const reverted = git("rev-parse", "HEAD~");
  git("switch", "--detach", "start");
  git("cherry-pick", "-x", landed);
  expect(await verify(`${reverted}..HEAD`)).toEqual([replays]);
});

test("a merge passes when it brings nothing of its own", async () => {
  const { source, git, commit, land, verify } = landings();
  git("switch", "--create", "side");
  await land("TASK-A");
  const body = git("log", "-1", "--format=%B");
  git("switch", "main");
  const base = commit({ "other.txt": "moved on\n" });
  const verifyMerge = async () => (await verify(`${base}..HEAD`, { require: true })).slice(1);
  git("merge", "side", "--message", "Merge");
  expect(await verifyMerge()).toEqual(["merge"]);
  git("commit", "--amend", "--message", `Merge\n\n${body}`);
  expect(await verifyMerge()).toEqual(["merge"]);

  write(source, { "a.txt": "slipped in\n" });
  git("commit", "--all", "--amend", "--no-edit");
  expect(await verifyMerge()).toEqual([saying("not a clean merge")]);
  // Each file is as one of the parents has it, so a combined diff would show nothing.
  git("reset", "--hard", git("commit-tree", "side^{tree}", "-p", base, "-p", "side", "-m", "Merge"));
  expect(await verifyMerge()).toEqual([saying("not a clean merge")]);
});

test("a merge can neither roll the target back under a record, nor settle a conflict unseen", async () => {
  const { git, commit, land, verify } = landings();
  git("switch", "--create", "side");
  const landed = await land("TASK-A", { "a.txt": "edited\n" });
  const body = git("log", "-1", "--format=%B");
  git("switch", "main");
  git("rm", "a.txt");
  const base = commit({});
  git("reset", "--hard", git("commit-tree", "side^{tree}", "-p", "start", "-p", base, "-m", body));
  expect(await verify(`${base}..HEAD`)).toEqual([saying("not a clean merge")]);
  git("reset", "--hard", git("commit-tree", "side^{tree}", "-p", base, "-p", landed, "-m", "Merge"));
  expect(await verify(`${base}..HEAD`, { require: true })).toEqual(["verified", saying("not a clean merge")]);
});

test("a clean merge that copies the trailers of one of the commits that it brings passes", async () => {
  const { git, land, verify } = landings();
  git("switch", "--create", "side");
  await land("TASK-A");
  const body = git("log", "-1", "--format=%B");
  await land("TASK-B");
  git("switch", "main");
  git("merge", "--no-ff", "side", "--message", body);
  expect(await verify("start..HEAD", { require: true })).toEqual(["verified", "verified", "merge"]);
});

test("no setting, replacement or graft of the clone changes the result, or runs", async () => {
  const { home, source, git, land, verify } = landings();
  const honest = await land("TASK-A", { "é.txt": "x\r\n", "b.txt": "b" });
  write(source, { "a.txt": "slipped in\n" });
  git("commit", "--all", "--amend", "--no-edit");
  const amended = git("rev-parse", "HEAD");
  const tip = await land("TASK-B", { "ü.txt": "y" });
  const ran = join(home, "ran");
  const program = script(join(home, "program"), `touch "${ran}"`);
  const settings = {
    "diff.external": program,
    "gpg.program": program,
    "log.showSignature": "true",
    "core.abbrev": "5",
  };
  const more = { "i18n.logOutputEncoding": "UTF-16", "core.notesRef": "refs/notes/other", "color.ui": "always" };
  for (const [key, value] of Object.entries({ ...settings, ...more })) git("config", key, value);
  git("config", "--global", "diff.orderFile", "/nowhere");
  git("replace", amended, honest);
  write(source, { ".git/info/grafts": `${tip} ${git("rev-parse", "start")}\n`, "sub/x": "" });
  expect(await verify("start..HEAD", { repo: join(source, "sub") })).toEqual([saying("its diff SHA is"), "verified"]);
  expect(existsSync(ran)).toBe(false);
});

test("a shallow clone verifies what it holds whole, and refuses a range that it cuts", async () => {
  const { home, source, land, verify } = landings();
  for (const id of ["TASK-A", "TASK-B"]) await land(id);
  const repo = join(home, "shallow");
  gitIn(home, "clone", "--bare", "--depth=2", `file://${source}`, repo);
  expect(await verify("HEAD~..HEAD", { repo })).toEqual([saying("no note holds a record")]);
  gitIn(repo, "fetch", "origin", "refs/notes/countersign:refs/notes/countersign");
  expect(await verify("HEAD~..HEAD", { repo })).toEqual(["verified"]);
  await expect(verify("HEAD", { repo })).rejects.toMatchObject(fault("input.shallow", "--unshallow"));
  await expect(verify("HEAD~2..HEAD", { repo })).rejects.toMatchObject(fault("input.range", "--unshallow"));
});

test("what is not a range or a repository is refused by name", async () => {
  const { home, verify } = landings();
  for (const range of ["", "nowhere..HEAD", "--all", "^HEAD", "a.txt", "HEAD^{tree}", "0".repeat(40)]) {
    await expect(verify(range)).rejects.toMatchObject(fault("input.range", range));
  }
  for (const repo of [home, join(home, "nowhere")]) {
    await expect(verify("HEAD", { repo })).rejects.toMatchObject(fault("input.repository", repo));
  }
});
