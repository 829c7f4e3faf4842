import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { SEED } from "@/lib/domain/testing/examples";
import { GIT_PASSWORD, startForge } from "@/workers/forges/testing/stand-in";
import { remoteOf } from "@/workers/publish/remote";
import { runningProcesses } from "@/workers/sandbox/processes";
import { objectPath } from "../fill/lfs";
import { NOTES_REF } from "../notes";
import { fault, read, repository, script, write } from "../testing/repository";
import { addressOf, pushUrl } from "./address";
import { fetchBranch } from "./fetch";
import { findMerge } from "./merged";
import { pushBranch, pushRecord } from "./push";
import { withoutCredentials } from "./reach";
import { bareRemote } from "./testing/bare";

const BRANCH = "countersign/TASK-A";
const planning = { plan: "docs/plans/TASK-A.md", contract: "automation/tasks/TASK-A.json" };
const PLANNING_FILES = { [planning.plan]: "Plan.\n", [planning.contract]: "{}\n" };

/** A checkout with an accepted commit on the task's branch, and its remote. */
async function accepted({ overHttp = false, timeoutSeconds = 60 } = {}) {
  const repo = await repository();
  const forge = overHttp ? await startForge("github") : undefined;
  onTestFinished(() => forge?.stop());
  const bare = forge?.bare ?? (await bareRemote(join(repo.home, "remote.git")));
  await bare.takeMainFrom(repo.source);
  repo.git("remote", "add", "origin", forge?.remoteUrl ?? bare.path);
  repo.git("switch", "--create", BRANCH);
  await repo.commit({ "a.txt": "changed\n", ...PLANNING_FILES });
  const commit = repo.git("rev-parse", "HEAD");
  const remote = remoteOf(repo.source, "origin", { remotes: { timeoutSeconds } });
  return { ...repo, forge, bare, remote, commit };
}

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

test("missing and wrong credentials stop at once, and the user's own helper gets through", async () => {
  const { remote, git, commit, forge, bare } = await accepted({ overHttp: true });
  const push = () => pushBranch(remote, BRANCH, commit);
  await expect(push()).rejects.toMatchObject(fault("setup.remote_credentials"));
  git("remote", "set-url", "origin", forge.remoteUrl.replace("//", "//maintainer:expired-secret@"));
  const refused = await push().catch((error) => error);
  expect(refused).toMatchObject(fault("setup.remote_credentials"));
  expect(refused.message + refused.detail + (await pushUrl(remote))).not.toContain("expired-secret");

  git("remote", "set-url", "origin", forge.remoteUrl);
  git("config", "credential.helper", `!echo username=maintainer; echo password=${GIT_PASSWORD} #`);
  await push();
  expect(await bare.tip(BRANCH)).toBe(commit);
});

test("a credential helper that waits for someone is ended at the time limit", async () => {
  const { remote, git, home } = await accepted({ overHttp: true, timeoutSeconds: 3 });
  git("config", "credential.helper", `!echo $$ >"${home}/pid"; exec sleep 600 #`);
  await expect(fetchBranch(remote, "main")).rejects.toMatchObject(fault("limit.remote_time", "3 s"));
  // On a busy machine the limit may come before the helper has started.
  const pid = existsSync(join(home, "pid")) && Number(read(home, "pid"));
  expect(runningProcesses().filter((running) => running.pid === pid)).toEqual([]);
});

test("the user's SSH command is used and may not ask, and its failures are told apart", async () => {
  const { remote, git, home } = await accepted();
  git("remote", "set-url", "origin", "git@forge.example.com:team/app.git");
  const sshSays = (words) =>
    vi.stubEnv("GIT_SSH_COMMAND", `"${script(join(home, "ssh"), `echo "${words}" >&2; exit 255`)}"`);
  sshSays("$SSH_ASKPASS_REQUIRE $SSH_ASKPASS: Permission denied (publickey).");
  await expect(fetchBranch(remote, "main")).rejects.toMatchObject({
    code: "setup.remote_credentials",
    detail: expect.stringContaining("force false"),
  });
  sshSays("ssh: connect to host forge.example.com port 22: No route to host");
  await expect(fetchBranch(remote, "main")).rejects.toMatchObject(
    fault("setup.remote_unreachable", "No route to host"),
  );
});

test("a remote that is absent, or pushes elsewhere than it fetches, is refused", async () => {
  const { remote, git } = await accepted();
  await expect(pushUrl({ ...remote, name: "upstream" })).rejects.toMatchObject(
    fault("setup.remote", 'no remote "upstream"'),
  );
  git("remote", "set-url", "origin", "https://forge.example.com/team/app");
  git("remote", "set-url", "--push", "origin", "git@forge.example.com:team/app.git");
  expect(await pushUrl(remote)).toBe("git@forge.example.com:team/app.git");
  git("remote", "set-url", "--push", "origin", "git@forge.example.com:fork/app.git");
  await expect(pushUrl(remote)).rejects.toMatchObject(fault("setup.remote", "fork/app"));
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

test("every way to write a remote gives the same host and path, and never its password", () => {
  const word = fc.stringMatching(/^[a-z][a-z\d_-]{0,8}$/);
  const property = fc.property(
    word,
    fc.array(word, { minLength: 2, maxLength: 4 }),
    fc.constantFrom("", ".git", ".git/", "/"),
    (name, folders, end) => {
      const [hostname, path] = [`${name}.example.com`, folders.join("/")];
      const starts = [
        `git@${hostname}:`,
        `${hostname}:/`,
        `ssh://git:pa55@${hostname}:2222/`,
        `https://pa55@${hostname.toUpperCase()}/`,
        `https://me:pa55@x@${hostname}/`,
      ];
      for (const url of starts.map((start) => start + path + end)) {
        expect(addressOf(url)).toEqual({ hostname, webHost: hostname, path });
        expect(addressOf(withoutCredentials(url))).toEqual(addressOf(url));
        expect(withoutCredentials(url)).not.toContain("pa55");
      }
    },
  );
  fc.assert(property, SEED);
  expect(["/srv/app.git", "../a:b", "file:///srv/app.git"].map(addressOf)).toEqual([null, null, null]);
});
