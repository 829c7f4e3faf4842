import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { countersign, launch } from "../../cli/testing/countersign";
import { appendActivity } from "../../lib/commands/runner/append-activity";
import { dataDir } from "../../lib/config/environment";
import { getTask } from "../../lib/queries/task";
import { type Dashboard, startDashboard } from "../testing/dashboard";
import { writeFiles } from "../testing/installation";
import { decide, report, requested, reviewed } from "../testing/staging";

let dashboard: Dashboard;
let admin: Awaited<ReturnType<Dashboard["person"]>>;
const task = (args: string[], input?: string) => countersign(["task", ...args], input);

beforeAll(async () => {
  dashboard = await startDashboard();
  admin = await dashboard.person("admin");
  vi.stubEnv("COUNTERSIGN_URL", `${dashboard.url}/`);
  vi.stubEnv("COUNTERSIGN_TOKEN", (await countersign(["token", "create", "--user", admin.email])).all);
});
afterAll(() => dashboard?.stop());

test("a request comes from words, a file or standard input, with its terms", async () => {
  const first = (await task(["new", "Round", "halves up."])).stdout;
  expect(await getTask(first)).toMatchObject({ request: "Round halves up.", repository: { name: "app" } });

  writeFiles(dataDir(), { "request.md": "\uFEFF반올림\r\nhalves\r\n" });
  const terms = `--profile read --priority -3 --depends-on ${first} --not-before 2099-01-31T22:00:00+01:00 --key k --json`;
  const fromFile = () => task(["new", "--file", join(dataDir(), "request.md"), ...terms.split(" ")]);
  const { id } = JSON.parse((await fromFile()).stdout);
  expect(await getTask(id)).toMatchObject({
    request: "반올림\nhalves",
    profile: "read",
    priority: -3,
    dependsOn: [first],
    notBefore: "2099-01-31T21:00:00.000Z",
  });
  expect(JSON.parse((await fromFile()).stdout).id).toBe(id);

  const piped = (await task(["new", "--repo", "app", "--coder", "mine"], "Round halves down.\n")).stdout;
  expect(await getTask(piped)).toMatchObject({ request: "Round halves down.", agents: { coder: "mine" } });
  const { stdout, stderr } = await task(["list", "halves", "--state", "planning", "--limit", "2"]);
  expect([stdout.match(/TASK-\S+/g), stderr]).toEqual([[piped, id], expect.stringContaining("--limit")]);
});

test("watch follows a task as it moves, and no agent's text controls the terminal", async () => {
  const id = await requested(admin.caller, "Watch me.");
  const { child, printed, output } = launch(["task", "watch", id, "--activity"]);
  await printed(/Planning/);
  await report(id, { type: "wait", why: "The repository is paused." });
  await printed(/\| The repository is paused/);
  const hostile = "\x1b]0;title\x07\x1b[2J\x9b1AWhich?\rCompleted";
  await appendActivity(id, [{ source: "planner", kind: "message", text: hostile, at: new Date().toISOString() }]);
  await printed(/planner \| Which/);
  await report(id, { type: "ask", questions: [hostile] });
  await printed(/Waiting for answers\n.*Which\?\n {2}\| Completed\n.*task answer/);
  expect((await task(["watch", id, "--until", "person"])).exitCode).toBe(4);
  await task(["answer", id, "This", "one."]);
  await printed(/Admin answered\n {2}\| This one/);
  await report(id, { type: "stop", reason: { code: "agent.exit", message: hostile } });
  expect((await child).exitCode).toBe(2);
  expect(output() + (await task(["show", id])).all).not.toMatch(/[^\P{Cc}\n]|^Completed/mu);
  await decide(admin.caller, id, "abort");
  expect((await task(["watch", id])).exitCode).toBe(3);
});

test("show lists the evidence and prints a piece exactly, and watch ends with 0 on a landing", async () => {
  const id = await reviewed(admin.caller, "Multiply first");
  expect((await task(["show", id.toLowerCase()])).stdout).toMatch(/Waiting for acceptance[\s\S]*diff\.patch/);
  expect(`${(await task(["show", id, "diff.patch"])).stdout}\n`).toBe(await admin.evidence(id, "diff.patch"));
  expect((await task(["watch", id, "--timeout", "1"])).exitCode).toBe(5);
  const { child, printed } = launch(["task", "watch", id, "--json"]);
  await printed(/AWAITING_HUMAN/);
  await decide(admin.caller, id, "acceptance");
  await report(id, { type: "land", commit: "c".repeat(40) });
  const { exitCode, stdout } = await child;
  expect([exitCode, JSON.parse(stdout.split("\n").at(-1)).commit]).toEqual([0, "c".repeat(40)]);
  expect(JSON.parse((await task(["open", id, "--json"])).stdout)).toEqual({ url: `${dashboard.url}/tasks/${id}` });
});

test.each([
  [["new"], 1, "the request is empty"],
  [["new", "--file", "absent.md"], 1, "absent.md cannot be read"],
  [["show", "TASK-NONE"], 1, "There is no task"],
  [["list", "--url", "localhost:4870"], 1, "not an address"],
  [["list", "--token", ""], 7, "Set COUNTERSIGN_TOKEN"],
])("task %j exits with %i and says why", async (args, exitCode, message) => {
  const result = await task([...args, "--json"]);
  expect([result.exitCode, JSON.parse(result.stdout).error.message]).toEqual([exitCode, result.stderr]);
  expect(result.stderr).toContain(message);
});

test("a review token sees no stop's words, and ends when it is revoked", async () => {
  const id = await requested(admin.caller, "Stay blind.");
  await report(id, { type: "stop", reason: { code: "agent.blocked", message: "My account." }, detail: "My account." });
  const made = ["token", "create", "--user", admin.email, "--scope", "review", "--name", "Bot", "--expires", "never"];
  const token = (await countersign(made)).all;
  const listed = await task(["list", "--token", token, "--json"]);
  const one = await fetch(`${dashboard.url}/api/v1/tasks/${id}`, { headers: { authorization: `Bearer ${token}` } });
  for (const text of [listed.stdout, await one.text()]) {
    expect([text.includes("agent.blocked"), text.includes("My account")]).toEqual([true, false]);
  }
  const [, tokenId] = /^(\S+) .* review +never .* Bot$/m.exec((await countersign(["token", "list"])).stdout);
  await countersign(["token", "revoke", tokenId]);
  expect((await task(["list", "--token", token])).exitCode).toBe(7);
});
