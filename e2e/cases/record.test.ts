import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { countersign } from "../../cli/testing/countersign";
import { type Installation, startInstallation, writeFiles } from "../testing/installation";
import { addInstantRepository, feature } from "../testing/instant-build";
import type { Person } from "../testing/person";
import { withDatabase } from "../testing/stored";
import { approvePlanning, tell } from "../testing/stories";

const NOTES = "refs/notes/countersign";
let installation: Installation;
let admin: Person;
let repo: Awaited<ReturnType<typeof addInstantRepository>>;
let first: { id: string; commit: string };
let second: typeof first;
let oldKey: string;
let key: string;
let clones = 0;

async function land(name) {
  const { steps, proposal } = feature(name);
  const id = await tell(installation, admin, repo.name, { coder: steps, proposal });
  await approvePlanning(admin, id);
  return admin.decide(id, "acceptance");
}

async function exportKey(name) {
  writeFiles(installation.root, { [name]: (await installation.cli(["key", "export"])).stdout });
  return join(installation.root, name);
}

async function freshClone(withNotes = true) {
  const path = join(installation.root, `clone-${++clones}`);
  const identity = ["-c", "user.name=Maintainer", "-c", "user.email=maintainer@example.com"];
  const git = async (...args) =>
    (await execa("git", ["-C", path, ...identity, ...args], { env: { GIT_CONFIG_GLOBAL: "/dev/null" } })).stdout;
  await execa("git", ["clone", "--no-local", repo.path, path]);
  if (withNotes) await git("fetch", "origin", `${NOTES}:${NOTES}`);
  const verify = (range, ...more) =>
    countersign(["verify", range, "--repo", path, "--key", key, "--data-dir", join(path, "no-data"), ...more]);
  const expectNamed = async (commit, flaw, ...more) => {
    const { exitCode, stderr } = await verify("HEAD", ...more);
    expect([exitCode, stderr]).toEqual([
      1,
      expect.stringMatching(`^Commit ${await git("rev-parse", commit)} .*${flaw}`),
    ]);
  };
  return { path, git, verify, expectNamed };
}

beforeAll(async () => {
  installation = await startInstallation();
  admin = await installation.person("admin");
  repo = await addInstantRepository(installation);
  first = await land("First");
  oldKey = await exportKey("old.pub");
  await installation.cli(["key", "rotate"]);
  second = await land("Second");
  key = await exportKey("countersign.pub");
});
afterAll(() => installation?.stop());

test("a fresh clone verifies with one key file, across a rotation, and opens no database", async () => {
  const { path, git, verify, expectNamed } = await freshClone();
  const { exitCode, stdout } = await verify("HEAD");
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining("3 commits: 2 verified, 1 with no record.")]);
  expect(stdout).toContain(`${first.id}, accepted for main by admin@example.com`);
  expect(existsSync(join(path, "no-data"))).toBe(false);
  await expectNamed("HEAD~2", "needs a record", "--require");

  const [{ statement }] = JSON.parse((await verify("HEAD~..HEAD", "--require", "--json")).stdout).findings;
  expect(statement.subject[0].digest).toEqual({
    gitCommit: second.commit,
    gitTree: await git("rev-parse", "HEAD^{tree}"),
  });
  expect(statement.predicate.agents.map(({ role }) => role)).toEqual(["planner", "coder", "reviewer"]);
  expect(Object.keys(statement.predicate.evidence)).toEqual(
    expect.arrayContaining(["red.json", "gate.json", "review.md"]),
  );
  expect(JSON.parse(await git("notes", `--ref=${NOTES}`, "show"))).toEqual(
    await admin.evidence(second.id, "record.json"),
  );
});

test("verify names a commit with an amended file", async () => {
  const { path, git, expectNamed } = await freshClone();
  writeFiles(path, { [feature("Second").product]: "// slipped in\n" });
  await git("commit", "--all", "--amend", "--no-edit");
  await expectNamed("HEAD", "its diff SHA is");
});

test("verify names a commit with a forged trailer", async () => {
  const { git, expectNamed } = await freshClone();
  await git("commit", "--allow-empty", "--message", "Forged\n\nTask: TASK-FORGED");
  await expectNamed("HEAD", "no note holds a record");
  await git("commit", "--allow-empty", "--amend", "--reuse-message", first.commit);
  await expectNamed("HEAD", "its diff SHA is");
});

test("verify names a commit with a note moved from another", async () => {
  const { git, expectNamed } = await freshClone();
  await git("notes", `--ref=${NOTES}`, "copy", "--force", first.commit, second.commit);
  await git("notes", `--ref=${NOTES}`, "remove", first.commit);
  await expectNamed(second.commit, `its note is the record of ${first.id}`);
});

test("verify names a commit under a wrong key, and says how to fetch notes that are missing", async () => {
  await (await freshClone()).expectNamed(second.commit, "not signed by a key in the key file", "--key", oldKey);
  await (await freshClone(false)).expectNamed(first.commit, `git fetch origin ${NOTES}:${NOTES}`);
});

test("a note that cannot be written loses no landing, and can be restored", async () => {
  const lock = join(repo.path, ".git", `${NOTES}.lock`);
  writeFileSync(lock, "");
  const task = await land("Third");
  expect(task.state).toBe("COMPLETED");
  expect((await admin.evidence(task.id, "integration.json")).noteFault).toContain("lock");
  await (await freshClone()).expectNamed(task.commit, "no note holds a record");
  rmSync(lock);
  expect((await installation.cli(["notes", "restore", repo.name])).stdout).toMatch(/^Wrote 1 note .*; 2 already there/);
  expect((await (await freshClone()).verify("HEAD~3..HEAD", "--require")).exitCode).toBe(0);
});

test("the log is exported, and the check finds an edited row", async () => {
  const exported = JSON.parse((await installation.cli(["audit", "export", "--format", "json"])).stdout);
  expect(exported.map(({ action }) => action)).toEqual(expect.arrayContaining(["acceptance.approve", "key.rotated"]));
  expect(await admin.call("/audit/export?format=json")).toEqual(exported);
  expect((await installation.cli(["audit", "check", "--repo", repo.path])).stdout).toContain("all agree");

  await withDatabase(
    installation,
    (db) =>
      db.$executeRaw`UPDATE Event SET data = replace(data, 'admin@', 'other@') WHERE taskId = ${first.id} AND type = 'decided'`,
  );
  await expect(installation.cli(["audit", "check"])).rejects.toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(`^${first.id}: Event \\d+ does not match its hash.\n.*1 task altered`),
  });
});
