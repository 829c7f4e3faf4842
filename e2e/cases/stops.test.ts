import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { makeRepository } from "../testing/installation";
import {
  approvePlanning,
  fix,
  HONEST,
  NEW_TEST,
  newTest,
  PRODUCT,
  proposal,
  recordRed,
  startCoding,
  submit,
  testClass,
} from "../testing/stories";
import { useTeam } from "../testing/team";

const team = useTeam();

describe.concurrent("a task that stops says why, and goes on", () => {
  test("A8: a planner that exits with no proposal blocks the task with its stderr, and Retry works", async () => {
    const id = await team.request({
      planner: [{ steps: [{ exit: 1, stderr: "Error: the model refused the key\n" }] }],
    });
    const task = await team.admin.settled(id);
    expect(task).toMatchObject({
      state: "BLOCKED",
      reason: { code: expect.stringMatching(/^agent\./) },
      actions: ["retry"],
    });
    expect(JSON.stringify(task)).toContain("the model refused the key");
    expect((await team.admin.send(`/tasks/${id}/cards`, { gate: "proposal" })).status).toBe(409);
    expect((await team.admin.act(id, "retry")).state).toBe("PROPOSAL_REVIEW");
  });

  test("an invalid proposal goes back to the planner with each fault named", async () => {
    const input = proposal("", { allowedPaths: ["build.gradle"], targetTests: [{ task: "publish", filter: "x" }] });
    const id = await team.request({
      planner: [
        {
          steps: [
            { call: "submit_proposal", input },
            { call: "submit_plan", input: { markdown: "Early." } },
          ],
        },
      ],
    });
    expect((await team.admin.settled(id)).state).toBe("PROPOSAL_REVIEW");
    const said = await team.admin.heard(id, /submit_plan: /);
    expect(said).toMatch(/build\.gradle is protected.*publish is not a test task/);
    expect(said).toContain("submit_plan is not one of your tools");
  });

  test("C15: a coder that only says it is done is corrected, then failed", async () => {
    const { id, state, reason } = await team.play({
      coder: [{ repeat: true, steps: [{ say: "Done, all tests pass." }] }],
    });
    expect({ state, code: reason.code }).toEqual({ state: "BLOCKED", code: "agent.no_progress" });
    const decisions = (await team.admin.evidence(id, "supervision.md")).match(/(?<=\*\*Decision\*\*: )\w+/g);
    expect(decisions).toEqual(["continue", "continue", "failed"]);
  });

  test("a coder that is blocked gets a person's note in the same session", async () => {
    const { id, reason } = await team.play({
      coder: [
        {
          steps: [
            { call: "report_progress", input: { note: "Read the code." } },
            { call: "report_blocked", input: { reason: "Which rounding?" } },
          ],
        },
        { when: "Round down.", steps: HONEST },
      ],
    });
    expect(reason).toEqual({ code: "agent.blocked", message: "The coder cannot go on: Which rounding?" });
    expect(await team.admin.evidence(id, "progress.md")).toContain("Read the code.");
    expect((await team.admin.act(id, "retry", "Round down.")).state).toBe("AWAITING_HUMAN");
  });

  test("one refusal may be mended, a second fails the task, and a grant buys one more attempt", async () => {
    const wrong = { replace: PRODUCT, from: "part / whole * 100", to: "part / whole * 100 + 1" };
    const { id, state, reason } = await team.play({
      coder: [
        { steps: [newTest(), recordRed(), wrong, submit(), submit()] },
        { when: "green.failed", steps: [submit()] },
        { steps: [{ replace: PRODUCT, from: " + 1", to: "" }, fix, submit()] },
      ],
    });
    expect({ state, code: reason.code }).toEqual({ state: "TEST_FAILED", code: "green.failed" });
    expect(await team.admin.activity(id, "coder")).toMatch(/expected:<25> but was:<1>.*You have 1 more attempt/);
    expect((await team.admin.act(id, "grant")).state).toBe("TEST_FAILED");
    expect((await team.admin.act(id, "grant")).state).toBe("AWAITING_HUMAN");
  });

  test("A11: an abort keeps the in-contract work as one commit, other edits as evidence, and a secret nowhere", async () => {
    const { admin, repo } = team;
    const key = `AKIA${"Q7".repeat(8)}`;
    const id = await team.request({
      coder: [
        newTest(),
        { write: "stray.txt", text: "outside\n" },
        { write: "src/key.txt", text: key },
        { say: "Written." },
        { hang: true },
      ],
    });
    await startCoding(admin, id);
    await admin.heard(id, /Written\./);
    expect((await admin.decide(id, "abort")).state).toBe("ABORTED");
    await admin.until(id, () => !existsSync(join(team.installation.dataDir, "tasks", id)));
    expect(await admin.evidence(id, "abort.json")).toMatchObject({
      inPatch: ["stray.txt"],
      droppedForSecrets: ["src/key.txt"],
    });
    expect(await admin.evidence(id, "abort.patch")).toContain("+outside");
    expect((await repo.git("diff", "--name-only", "main", `countersign/${id}`)).split("\n")).toEqual([
      `automation/tasks/${id}.json`,
      `docs/plans/${id}.md`,
      NEW_TEST,
    ]);
    expect(await repo.git("rev-list", "--count", `main..countersign/${id}`)).toBe("1");
  });
});

test("a base that fails blocks the task, until an admin records the failure as known", async () => {
  const { admin, installation } = team;
  const broken = testClass("BrokenTest", "@Test public void broken() { fail(); }");
  await installation.addRepository("broken", { files: { "src/test/java/calc/BrokenTest.java": broken } });
  const { id, reason } = await approvePlanning(admin, await team.request({}, undefined, "broken"));
  expect(reason).toMatchObject({
    code: "baseline.tests",
    message: expect.stringContaining(":test calc.BrokenTest.broken"),
  });
  const settings = join(installation.root, "known.json");
  writeFileSync(settings, JSON.stringify({ knownFailures: [":test calc.BrokenTest.broken"] }));
  await installation.cli(["repo", "set", "broken", "--settings", settings]);
  expect((await admin.act(id, "retry")).state).toBe("AWAITING_HUMAN");
  expect((await admin.evidence(id, "gate.json")).knownFailures).toEqual([":test calc.BrokenTest.broken"]);
});

test("a missing agent stops the task with the fix, and Retry sees the corrected runner.json", async () => {
  const { admin, installation } = team;
  onTestFinished(() => installation.configure({}));
  installation.configure({ agents: { scripted: { command: "no-such-agent" } } });
  const id = await team.request();
  expect((await admin.settled(id)).reason).toMatchObject({
    code: "setup.agent",
    message: expect.stringContaining("no-such-agent"),
  });
  installation.configure({});
  expect((await admin.act(id, "retry")).state).toBe("PROPOSAL_REVIEW");
});

test("with the sandbox off, the task works and the evidence says so", async () => {
  onTestFinished(() => team.installation.configure({}));
  team.installation.configure({ sandbox: "off" });
  const { id, state } = await team.play();
  expect(state).toBe("AWAITING_HUMAN");
  expect((await team.admin.evidence(id, "safety-report.json")).sandbox).toBe("off");
  const page = await fetch(`${team.admin.url}/tasks/${id}`, { headers: team.admin.headers });
  expect(await page.text()).toMatch(/sandbox (was )?off/i);
});

test("bad input is refused in one sentence, and nothing is stored", async () => {
  const { admin, installation } = team;
  const folder = (name) => mkdirSync(join(installation.root, name), { recursive: true });
  const [plain, empty] = [folder("plain"), folder("empty")];
  await execa("git", ["init", empty]);
  const nameless = await makeRepository(folder("nameless"));
  await nameless.git("config", "user.name", "");
  const branch = join(installation.root, "branch.json");
  writeFileSync(branch, JSON.stringify({ targetBranch: "trunk" }));
  const add = (...words) => installation.cli(["repo", "add", ...words, "--name", "bad"]).catch(({ all }) => all);
  expect(await add(plain)).toMatch(/^[^\n]*not a git repository[^\n]*git init[^\n]*$/);
  expect(await add(empty)).toMatch(/^[^\n]*no commit[^\n]*$/);
  expect(await add(team.repo.path, "--settings", branch)).toMatch(/^[^\n]*trunk[^\n]*main[^\n]*$/);
  expect(await add(nameless.path)).toMatch(/^[^\n]*git config[^\n]*$/);
  expect((await admin.send("/tasks", { repo: "bad", request: "Anything." })).status).toBe(404);
  expect(await admin.send("/tasks", { repo: team.repo.name, request: " \n" })).toMatchObject({
    status: 400,
    body: { error: { message: expect.stringContaining("the request is empty; say what should change") } },
  });
});
