import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { sha256 } from "../../lib/domain/hash";
import { withDatabase } from "../testing/stored";
import { approvePlanning, HONEST, PRODUCT, submit, verdict } from "../testing/stories";
import { useTeam } from "../testing/team";

const team = useTeam({ settings: { maxReworks: 1 } });

// These stories are about the verdict, so they take the shortest way to one.
const quick = {
  proposal: { testPolicy: "not-required", testPolicyReason: "A comment.", targetTests: [] },
  coder: [{ repeat: true, steps: [{ shell: `echo '// Read.' >> ${PRODUCT}` }, submit()] }],
};
const always = (more) => [{ steps: [verdict(more)] }];
const outcome = ({ state, round, reason }) => [state, round, reason?.code];

describe.concurrent("verdicts", () => {
  test("fail is reworked up to the limit, then a person can grant one more", async () => {
    const task = await team.play({
      ...quick,
      reviewer: [{ when: "round 3.", steps: [verdict()] }, ...always({ verdict: "fail" })],
    });
    expect(outcome(task)).toEqual(["NEEDS_HUMAN", 2, "review.reworks_spent"]);
    expect(outcome(await team.admin.act(task.id, "grant", "Once more."))).toEqual(["AWAITING_HUMAN", 3, undefined]);
  });

  test("partial is reworked while a criterion is unmet, and then takes a written waiver", async () => {
    const task = await team.play({
      ...quick,
      reviewer: always({ verdict: "partial", criteria: [{ index: 1, result: "unmet", note: "No." }] }),
    });
    expect(outcome(task)).toEqual(["AWAITING_HUMAN", 2, undefined]);
    const card = await team.admin.card(task.id, "acceptance");
    expect((await team.admin.decideOn(card)).status).toBe(400);
    expect((await team.admin.decideOn(card, { waivers: { "criterion:1": " " } })).status).toBe(400);
    expect((await team.admin.decideOn(card, { waivers: { "criterion:1": "It can wait." } })).status).toBe(200);
    expect(JSON.stringify(await team.admin.call(`/tasks/${task.id}/history`))).toContain("It can wait.");
  });

  test("a P1 fails a pass, and stays open though the next reviewer does not mention it", async () => {
    const findings = [{ severity: "P1", status: "open", title: "Wrong", detail: "" }];
    const task = await team.play({ ...quick, reviewer: [{ when: "round 1.", steps: [verdict({ findings })] }] });
    expect(outcome(task)).toEqual(["NEEDS_HUMAN", 2, "review.reworks_spent"]);
    expect(await team.admin.evidence(task.id, "review.md")).toMatch(/fail \(the reviewer said pass\).*F1, P1, open/s);
  });

  test.each([
    ["blocked", "BLOCKED", "review.blocked"],
    ["escalate", "NEEDS_HUMAN", "review.escalated"],
  ])("%s stops the task, and a fresh review sees the answer and spends no rework", async (word, state, code) => {
    const reviewer = [
      { when: "Yes, on purpose.", steps: [verdict()] },
      ...always({ verdict: word, summary: "Is it meant?" }),
    ];
    const task = await team.play({ ...quick, reviewer });
    expect(outcome(task)).toEqual([state, 1, code]);
    expect(task.reason.message).toContain("Is it meant?");
    const resumed = await team.admin.act(task.id, "resume_review", "Yes, on purpose.");
    expect([...outcome(resumed), resumed.diffSha]).toEqual(["AWAITING_HUMAN", 1, undefined, task.diffSha]);
  });

  test("a reviewer that leaves with no verdict is replaced twice, and then a person resumes the review", async () => {
    const task = await team.play({
      ...quick,
      reviewer: [{ when: "Try again.", steps: [verdict()] }, { steps: [{ exit: 1 }] }],
    });
    expect(outcome(task)).toEqual(["BLOCKED", 1, "review.no_verdict"]);
    const history = JSON.stringify(await team.admin.call(`/tasks/${task.id}/history`));
    expect(history.match(/as the reviewer/g)).toHaveLength(3);
    expect(outcome(await team.admin.act(task.id, "resume_review", "Try again."))).toEqual([
      "AWAITING_HUMAN",
      1,
      undefined,
    ]);
  });

  test("a receipt with no summary is sent back before any review", async () => {
    const coder = [
      { steps: [quick.coder[0].steps[0], submit(" ")] },
      { when: "The receipt has no summary.", steps: [submit()] },
    ];
    const task = await team.play({ ...quick, coder });
    expect(outcome(task)).toEqual(["AWAITING_HUMAN", 2, undefined]);
    expect((await team.admin.send(`/tasks/${task.id}/evidence/review.md?round=1`)).status).toBe(404);
  });
});

describe.concurrent("profiles", () => {
  test("read: nothing can be written or built, the report is reviewed, and acceptance completes it", async () => {
    const report = { call: "submit_work", input: { summary: "Read it.", report: "# percentOf divides first" } };
    const { id, state } = await team.play({
      profile: "read",
      proposal: { allowedPaths: [], targetTests: [], maxChangedFiles: 0 },
      coder: [{ shell: "touch planted" }, { call: "run_checks" }, report],
    });
    expect(state).toBe("AWAITING_HUMAN");
    expect(await team.admin.heard(id, /submit_work: /)).toMatch(
      /Read-only file system.*run_checks is not one of your tools/s,
    );
    expect((await team.admin.evidence(id, "bundle.json"))["report.md"]).toBe(report.input.report);
    expect(await team.admin.decide(id, "acceptance")).toMatchObject({ state: "COMPLETED", commit: null });
    expect(await team.admin.activity(id, "build")).toBe("");
    expect(await team.repo.git("log", "--all", "--format=%h", `--grep=${id}`)).toBe("");
  });

  test("risky: the named protected file can change and no other, once an admin has approved", async () => {
    const { admin, installation } = team;
    const approver = await installation.person("approver");
    const coder = [
      { shell: "echo '// Read.' >> build.gradle" },
      { shell: "echo x | tee -a settings.gradle" },
      submit(),
    ];
    const id = await team.request({
      profile: "risky",
      proposal: { ...quick.proposal, protectedPaths: ["build.gradle"] },
      coder,
    });
    await admin.settled(id);
    await approver.decide(id, "proposal", { waiveRed: true });
    expect((await approver.decideOn(await approver.card(id, "contract"), { waiveRed: true })).status).toBe(403);
    expect((await approvePlanning(admin, id)).state).toBe("AWAITING_HUMAN");
    const { files } = await admin.evidence(id, "safety-report.json");
    expect(files.filter(({ kind }) => kind !== "planning")).toEqual([
      { path: "build.gradle", status: "modified", kind: "protected" },
    ]);
  });
});

describe("evidence", () => {
  test("each piece has its producer and its hash", async () => {
    const { id } = await team.play({
      coder: [{ steps: [{ call: "report_progress", input: { note: "Begun." } }] }, { steps: HONEST }],
    });
    const { items } = await team.admin.call(`/tasks/${id}/evidence`);
    const namesOf = (producer) =>
      [...new Set(items.filter((item) => item.producer === producer).map(({ name }) => name))].sort();
    expect(["planner", "coder", "reviewer", "finalizer", "runner"].map(namesOf).map(String)).toEqual([
      "plan.md,proposal.json",
      "progress.md,receipt.json",
      "review.md,review.yaml",
      "final-report.md",
      "baseline.json,bundle.json,chain-evidence.json,changes.json,contract.json,diff.patch,fresh.json,gate.json,outputs.json,red.json,safety-report.json,supervision.md,task-brief.md,test-output.md",
    ]);
    for (const { name, sha } of items)
      expect(sha256((await team.admin.send(`/tasks/${id}/evidence/${name}?sha=${sha}`)).text)).toBe(sha);
  });

  test("a piece that is altered before the card, or removed after it, blocks the task and is named", async () => {
    const { admin, installation, repo } = team;
    const { id } = await team.play(quick);
    const tip = await repo.git("rev-parse", "main");
    const original = (await admin.send(`/tasks/${id}/evidence/gate.json`)).text;
    const where = { sha: sha256(original) };
    const store = (text) =>
      withDatabase(installation, (db) => db.blob.update({ where, data: { bytes: gzipSync(text) } }));
    const blocked = {
      state: "BLOCKED",
      reason: { code: "evidence.altered", message: expect.stringContaining("gate.json") },
    };

    await store(original.replace("finished", "splendid"));
    expect((await admin.send(`/tasks/${id}/cards`, { gate: "acceptance" })).status).toBe(409);
    expect(await admin.settled(id)).toMatchObject(blocked);
    await store(original);
    await admin.act(id, "retry");
    const card = await admin.card(id, "acceptance");
    await withDatabase(installation, (db) => db.blob.delete({ where }));
    await admin.decideOn(card);
    expect(await admin.settled(id)).toMatchObject(blocked);
    expect(await repo.git("rev-parse", "main")).toBe(tip);
  });
});
