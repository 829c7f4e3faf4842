import { chmodSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { makeRepository, startInstallation, writeFiles } from "@/e2e/testing/installation";
import { addInstantRepository, feature, GRADLEW } from "@/e2e/testing/instant-build";
import { approvePlanning, tell } from "@/e2e/testing/stories";
import { programPath } from "@/lib/config/package-root";
import { countersign, launch } from "./testing/countersign";

let root: string;
const inData = (...words: string[]) => [...words, "--data-dir", join(root, "data")];
const run = (...words: string[]) => countersign(inData(...words));
const repository = (files = {}) => makeRepository(join(root, "app"), { gradlew: GRADLEW, ...files });
const scratchFolders = (dataDir = join(root, "data")) =>
  readdirSync(dataDir).filter((name) => name.startsWith("doctor-"));

/** Under the presets' names too, so that no agent of this machine's is ever started. */
function agentsLike(agent: object) {
  return Object.fromEntries(["scripted", "opencode", "claude", "codex", "gemini"].map((name) => [name, agent]));
}

function configure(more = {}) {
  const args = [programPath("scripted-agent"), join(root, "scripts")];
  const agents = { ...agentsLike({ command: process.execPath, args, allowRead: args }), ...more };
  writeFiles(root, { "scripts/none": "", "data/runner.json": JSON.stringify({ agents }) });
}

beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), "countersign-doctor-")));
  configure();
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(root, { recursive: true, force: true });
});

test("beside a worker that is taking a task through, every check passes and the task is unharmed", async () => {
  const installation = await startInstallation();
  onTestFinished(installation.stop);
  installation.configure({ agents: agentsLike(installation.scripted) });
  const [admin] = await Promise.all([installation.person(), addInstantRepository(installation)]);
  const { steps, proposal } = feature("Greeting");
  const id = await tell(installation, admin, "instant", { coder: steps, proposal });
  const [{ all }, task] = await Promise.all([installation.cli(["doctor"]), approvePlanning(admin, id)]);
  for (const name of ["Git", "Disk", "Database", "Sandbox", "JDK"])
    expect(all).toMatch(new RegExp(`^ok +${name} `, "m"));
  expect(all).toContain("lands on main, committed by Maintainer <maintainer@example.com>");
  expect(all).toMatch(/^ok +Agent scripted +is installed, and opens a session/m);
  expect(all).toMatch(/^ok +Build +instant: 1 passed/m);
  expect(task.state).toBe("AWAITING_HUMAN");
  expect(scratchFolders(installation.dataDir)).toEqual([]);
});

test("a repository that was never added is built, and its failing test is named, with no secret", async () => {
  const gradlew = `cat .env; ${GRADLEW}`;
  const failing = { "src/test/java/calc/LegacyTest.java": "", ".env": "API_TOKEN=a-very-secret-value-1234\n" };
  const { path } = await repository({ ...failing, gradlew });
  configure({ mute: { command: "sh", args: ["-c", "echo no session >&2; exit 1"] } });
  const { all, exitCode } = await run("doctor", path);
  expect(all).toMatch(/^fail +Build +Tests already fail on the base commit: :test calc.LegacyTest.works/m);
  expect(all).toMatch(/^fail +Agent mute .*\n +\| no session/m);
  expect(all).toContain("| API_TOKEN=");
  expect(all).not.toContain("a-very-secret-value");
  expect([all.split("\n").at(-1), exitCode]).toEqual(["2 checks failed.", 1]);
});

test("each fault has its fix, and none hides another", async () => {
  const { path, git } = await repository();
  writeFiles(root, {
    "settings.json": '{ "agents": { "coder": "absent" }, "toolchain": { "kind": "gradle", "test": ["test"] } }',
  });
  await run("repo", "add", path, "--name", "app", "--settings", join(root, "settings.json"));
  configure({ gone: { command: "no-such-agent" } });
  vi.stubEnv("JAVA_HOME", root);
  const first = await run("doctor", "--quick", "app");
  expect(first.all).toMatch(/^fail +JDK .*set JAVA_HOME/m);
  expect(first.all).toMatch(/^fail +Agent gone .*"no-such-agent" was not found/m);
  expect(first.all).toMatch(/^fail +Agents .*"absent".*add it to runner.json/m);
  expect(first.all).not.toContain("Build");

  await git("config", "user.name", "");
  writeFiles(root, { "data/runner.json": '{ "slots": 0 }' });
  const second = await run("doctor", "--quick");
  expect(second.all).toMatch(/^fail +Runner .*slots/m);
  expect(second.all).toMatch(/^fail +Repository .*git config user.name/m);
  expect([first.exitCode, second.exitCode]).toEqual([1, 1]);
});

test.each([
  ["2.9.5", "fail"],
  ["2.38.0 (Apple Git-200)", "ok"],
])("git %s is: %s", async (version, result) => {
  writeFiles(root, { "bin/git": `#!/bin/sh\necho 'git version ${version}'\n` });
  chmodSync(join(root, "bin/git"), 0o755);
  vi.stubEnv("PATH", join(root, "bin") + delimiter + process.env.PATH);
  expect((await run("doctor", "--quick")).all).toMatch(new RegExp(`^${result} +Git `));
});

test("for a landing on a branch, the remote is listed and not fetched", async () => {
  const { path, git } = await repository();
  writeFiles(root, { "settings.json": '{ "landing": "branch" }' });
  await run("repo", "add", path, "--name", "app", "--settings", join(root, "settings.json"));
  await git("remote", "add", "origin", join(root, "remote.git"));
  expect((await run("doctor")).all).toMatch(/^fail +Remote .*origin/m);
  await git("clone", "--bare", path, join(root, "remote.git"));
  expect((await run("doctor")).all).toMatch(/^ok +Remote +origin answers.*\nok +Build/m);
  expect(await git("for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
});

test("an interrupted build leaves nothing behind", async () => {
  const { path } = await repository({ gradlew: "touch started; sleep 600" });
  const { child } = launch(inData("doctor", path));
  const slots = () => scratchFolders().map((name) => join(root, "data", name));
  const hasStarted = () =>
    slots().some((folder) => readdirSync(folder, { recursive: true }).some((file) => file.endsWith("started")));
  await expect.poll(hasStarted, { timeout: 60_000 }).toBe(true);
  child.kill("SIGINT");
  expect((await child).exitCode).toBe(130);
  expect(scratchFolders()).toEqual([]);
});

test("a runner that has never reported is not given a repository", async () => {
  const { all, exitCode } = await run("repo", "add", "/srv/app", "--name", "app", "--runner", "studoi");
  expect([exitCode, all]).toEqual([1, expect.stringContaining('No runner named "studoi" has reported')]);
});
