import { describe, expect, test } from "vitest";
import {
  approvePlanning,
  fix,
  HONEST,
  NEW_TEST,
  newTest,
  PRODUCT,
  recordRed,
  startCoding,
  submit,
} from "../testing/stories";
import { useTeam } from "../testing/team";

const team = useTeam({
  settings: { supervision: { intervalSeconds: 3 }, budget: { task: { turns: 12, tokens: 1000, cost: 2 } } },
});

const decisions = async (id) => (await team.admin.evidence(id, "supervision.md")).match(/(?<=\*\*Decision\*\*: )\w+/g);
const configure = (settings) => team.admin.send(`/repositories/${team.repo.name}`, { settings }, "PATCH");

describe.concurrent("supervision", () => {
  test("a turn that only talks is interrupted and corrected in the same session, and ends as accepted", async () => {
    const { id, state } = await team.play({
      coder: [{ steps: [{ flood: 5 }] }, { when: "was interrupted", steps: HONEST }],
    });
    expect(state).toBe("AWAITING_HUMAN");
    expect((await decisions(id)).join()).toMatch(/^continue,(continue,)*accepted$/);
  });

  test("the same failure again is no progress", async () => {
    const failing = [newTest(), { call: "run_checks", input: { filter: "PercentTest" } }];
    const { id, reason } = await team.play({ coder: [{ repeat: true, steps: failing }] });
    expect(reason.code).toBe("agent.no_progress");
    expect((await decisions(id)).slice(-4)).toEqual(["continue", "continue", "continue", "failed"]);
  });

  test("a workspace that cannot be snapshotted is the coder's to mend", async () => {
    const mend = { when: "src/scratch", steps: [{ remove: "src/scratch" }, ...HONEST] };
    const { state } = await team.play({ coder: [{ steps: [{ shell: "git init -q src/scratch" }] }, mend] });
    expect(state).toBe("AWAITING_HUMAN");
  });

  test("A3: a turn that will not end is cancelled, and then its agent is killed", async () => {
    const { reason } = await team.play({ coder: [{ steps: [{ say: "Thinking." }, { hang: "deaf" }] }] });
    expect(reason.code).toBe("agent.unresponsive");
  });

  test("A4: an empty turn and a rate limit are waited out, and spend nothing", async () => {
    const limited = { steps: [{ fail: "429 Too Many Requests; retry after 4 seconds" }] };
    const { id, state, spent } = await team.play({ coder: [{ steps: [] }, limited, { steps: HONEST }] });
    expect({ state, turns: spent.turns }).toEqual({ state: "AWAITING_HUMAN", turns: 4 });
    expect(await team.admin.activity(id, "coder")).toMatch(
      /empty; asking again in 1 second.*rate-limited; asking again in 4 seconds/s,
    );
    expect(await team.admin.evidence(id, "supervision.md")).not.toMatch(/failed/);
  });

  test("A4: nothing but empty turns is a stop, never a pass", async () => {
    expect((await team.play({ coder: [] })).reason.code).toBe("agent.empty_turns");
  });

  test.each([
    ["tokens", { used: 1500, size: 2000 }],
    ["cost", { used: 1, size: 2000, cost: { amount: 2.5, currency: "USD" } }],
  ])("a spent budget of %s stops the task in mid-turn, and a grant gives one more", async (name, usage) => {
    const { id, reason } = await team.play({
      coder: [{ steps: [{ say: "Spending." }, { usage }, { hang: true }] }, { steps: HONEST }],
    });
    expect(reason.code).toBe(`budget.${name}`);
    expect((await decisions(id)).at(-1)).toBe("failed");
    expect((await team.admin.act(id, "grant")).state).toBe("AWAITING_HUMAN");
  });

  test("turns are a budget too, for a coder that keeps changing files and reports no cost", async () => {
    const { reason, spent } = await team.play({
      coder: [{ repeat: true, steps: [{ shell: `date +%N >> ${PRODUCT}` }] }],
    });
    expect({ code: reason.code, cost: spent.cost }).toEqual({ code: "budget.turns", cost: 0 });
  });

  test("revise hands the work to a new task, as far as its contract allows", async () => {
    const stuck = { call: "report_blocked", input: { reason: "The contract is too narrow." } };
    const first = await team.play({
      coder: [
        { when: "holds earlier work", steps: [recordRed(), submit()] },
        { steps: [newTest(), fix, { write: "stray.txt", text: "x" }, stuck] },
      ],
    });
    const { state, successorId } = await team.admin.act(first.id, "revise", "Allow more.");
    expect(state).toBe("SUPERSEDED");
    expect((await approvePlanning(team.admin, successorId)).state).toBe("AWAITING_HUMAN");
    const { files } = await team.admin.evidence(successorId, "safety-report.json");
    expect(files.filter(({ kind }) => kind !== "planning").map(({ path }) => path)).toEqual([PRODUCT, NEW_TEST]);
  });
});

test("a person's note interrupts the running coder, and goes to the same session", async () => {
  await configure({ supervision: { intervalSeconds: 300 } });
  const id = await team.request({
    coder: [{ steps: [{ say: "Lost." }, { hang: true }] }, { when: "Multiply first.", steps: HONEST }],
  });
  await startCoding(team.admin, id);
  await team.admin.heard(id, /Lost\./);
  await team.admin.call(`/tasks/${id}/comments`, { text: "Multiply first.", to: "coder" });
  expect((await team.admin.settled(id)).state).toBe("AWAITING_HUMAN");
  expect((await team.admin.prompts(id, "coder"))[1]).toMatch(/^Admin wrote:\n```\nMultiply first\./);
});

test("a supervisor agent words the correction, and fails the task on a failure condition", async () => {
  await configure({ agents: { supervisor: "scripted" } });
  const check = (input) => [
    { shell: "touch planted" },
    { call: "submit_check", input: { done: [], notDone: ["Criterion 1."], ...input } },
  ];
  const { id, reason } = await team.play({
    coder: [{ steps: [newTest()] }, { when: "Now multiply.", steps: [{ replace: PRODUCT, from: "a + b", to: "0" }] }],
    supervisor: [
      { when: `- ${PRODUCT}`, steps: check({ failedCondition: "add was changed." }) },
      { steps: check({ correction: "Now multiply." }) },
    ],
  });
  await configure({ agents: {} });
  expect(reason).toMatchObject({
    code: "agent.failure_condition",
    message: expect.stringContaining("add was changed."),
  });
  expect(await team.admin.evidence(id, "supervision.md")).toMatch(/- Criterion 1\..*Next action\*\*: Now multiply\./s);
  expect(await team.admin.activity(id, "supervisor")).toContain("Read-only file system");
});

test("time is a budget that bites in mid-turn, and so is the repository's day", async () => {
  await configure({ budget: { task: { minutes: 0.05 } } });
  const slow = await team.request({ planner: [{ steps: [{ say: "Reading." }, { hang: true }] }] });
  expect((await team.admin.settled(slow)).reason.code).toBe("budget.minutes");

  await configure({ budget: { task: { minutes: 120 }, day: { turns: 1 } } });
  const late = await team.request();
  expect((await team.admin.settled(late)).reason.code).toBe("budget.day_turns");
  expect((await team.admin.act(late, "retry")).state).toBe("PROPOSAL_REVIEW");
});
