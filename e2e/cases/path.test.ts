import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { writeFiles } from "../testing/installation";
import {
  approvePlanning,
  fix,
  HONEST,
  newTest,
  PRODUCT,
  proposal,
  recordRed,
  submit,
  testClass,
  verdict,
} from "../testing/stories";
import { useTeam } from "../testing/team";

const team = useTeam();
let start: string;

beforeAll(async () => {
  start = await team.repo.git("rev-parse", "HEAD");
});
beforeEach(async () => {
  await team.repo.git("checkout", "--force", "-B", "main", start);
  await team.repo.git("clean", "-fd");
});

test("a request becomes exactly one commit, whose diff anyone can check against its trailer", async () => {
  const { admin, repo } = team;
  const { id, state, diffSha } = await team.play();
  expect(state).toBe("AWAITING_HUMAN");
  expect(await repo.git("rev-parse", "main")).toBe(start);
  expect(await repo.git("show", `countersign/${id}:${PRODUCT}`)).toContain("part * 100 / whole");

  const done = await admin.decide(id, "acceptance");
  expect(done).toMatchObject({ state: "COMPLETED", reason: null, commit: await repo.git("rev-parse", "main") });
  expect(await repo.git("rev-parse", "main^@")).toBe(start);
  expect((await repo.git("show", "--name-only", "--format=")).split("\n")).toEqual([
    `automation/tasks/${id}.json`,
    `docs/plans/${id}.md`,
    PRODUCT,
    "src/test/java/calc/PercentTest.java",
  ]);
  const raw = await repo.git("diff-tree", "-r", "-z", "--raw", "--no-renames", "--no-abbrev", "main^", "main");
  expect(createHash("sha256").update(raw).digest("hex")).toBe(diffSha);
  expect(await repo.git("log", "-1", "--format=%(trailers)")).toBe(
    `Task: ${id}\nDiff-SHA: ${diffSha}\nApproved-by: Admin <admin@example.com>\n`,
  );
  expect(await repo.git("status", "--porcelain")).toBe("");
  expect(await repo.git("branch", "--format=%(refname:short)")).toBe("main");
  expect(await admin.evidence(id, "integration.json")).toMatchObject({ commit: done.commit, pushed: false });
  expect((await admin.activity(id, "build")).match(/(?<=^Build: )(?!baseline).*/gm)).toEqual([
    "RED",
    "GREEN",
    "fresh check",
  ]);
  await expect.poll(() => existsSync(join(team.installation.dataDir, "tasks", id)), { timeout: 20_000 }).toBe(false);
});

test("questions are answered, and changes can be requested at all three gates", async () => {
  const { admin, installation, repo } = team;
  const marker = installation.script((name) => ({
    planner: [
      { when: "submit_plan", repeat: true, steps: [{ call: "submit_plan", input: { markdown: "The plan." } }] },
      {
        when: "fewer files",
        steps: [{ call: "submit_proposal", input: proposal(name, { title: "Third", maxChangedFiles: 2 }) }],
      },
      { when: "shorter title", steps: [{ call: "submit_proposal", input: proposal(name, { title: "Second" }) }] },
      { when: "Round down", steps: [{ call: "submit_proposal", input: proposal(name) }] },
      { steps: [{ call: "ask_questions", input: { questions: ["How should it round?"] } }] },
    ],
    coder: [
      {
        when: "long arithmetic",
        steps: [{ replace: PRODUCT, from: "part * 100 / whole", to: "(int) (part * 100L / whole)" }, submit()],
      },
      { steps: HONEST },
    ],
    reviewer: [{ steps: [verdict()] }],
  }));
  const first = await admin.request(repo.name, `Fix percentOf. ${marker}`);
  expect(await admin.settled(first)).toMatchObject({ state: "NEEDS_INPUT", questions: ["How should it round?"] });
  await admin.call(`/tasks/${first}/answers`, { answer: "Round down." });
  expect((await admin.settled(first)).state).toBe("PROPOSAL_REVIEW");
  expect((await admin.requestChanges(first, "proposal", "A shorter title.  I mean it: a shorter title.")).title).toBe(
    "Second",
  );
  await admin.decide(first, "proposal");

  const { state, successorId: id } = await admin.requestChanges(first, "contract", "Allow fewer files.");
  expect(state).toBe("SUPERSEDED");
  expect(await admin.settled(id)).toMatchObject({ state: "PROPOSAL_REVIEW", title: "Third" });
  const before = await approvePlanning(admin, id);
  const oldCard = await admin.card(id, "acceptance");

  const after = await admin.requestChanges(id, "acceptance", "Use long arithmetic.");
  expect(after).toMatchObject({ state: "AWAITING_HUMAN", round: 2 });
  expect(after.diffSha).not.toBe(before.diffSha);
  expect(await admin.evidence(id, "diff.patch", 1)).not.toContain("100L");
  expect(await admin.decideOn(oldCard)).toMatchObject({ status: 409, body: { error: { code: "conflict.stale" } } });
  await admin.decide(id, "acceptance");
  expect(await repo.git("rev-list", "--count", "main")).toBe("2");
  expect(await repo.git("show", `main:${PRODUCT}`)).toContain("100L");
});

test("a failed review is reworked by the same coder session, and judged by a new reviewer", async () => {
  const finding = { severity: "P1", status: "open", title: "Large parts overflow", detail: "Use long." };
  const { id, state, round } = await team.play({
    coder: [
      { steps: HONEST },
      {
        when: "Large parts overflow",
        steps: [{ replace: PRODUCT, from: "part * 100 / whole", to: "(int) (part * 100L / whole)" }, submit()],
      },
    ],
    reviewer: [
      { when: "round 1.", steps: [verdict({ verdict: "fail", findings: [finding] })] },
      {
        when: "earlier-findings.json\n",
        steps: [verdict({ findings: [{ ...finding, id: "F1", status: "resolved" }] })],
      },
    ],
  });
  expect({ state, round }).toEqual({ state: "AWAITING_HUMAN", round: 2 });
  const [one, two] = await Promise.all([1, 2].map((each) => team.admin.evidence(id, "review.yaml", each)));
  const field = (yaml, name) => new RegExp(`${name}: (.+)`).exec(yaml)[1];
  expect([one, two].map((yaml) => field(yaml, "verdict"))).toEqual(["fail", "pass"]);
  expect(field(two, "executor_id")).toBe(field(one, "executor_id"));
  expect(field(two, "reviewer_id")).not.toBe(field(one, "reviewer_id"));
});

test("H1: paths with spaces, Chinese and Korean are scoped, hashed, shown and committed", async () => {
  const paths = ["文档/百分比 说明.txt", "문서/백분율 설명.txt"];
  const { id } = await team.play({
    proposal: { allowedPaths: ["src/**", "文档/*", paths[1]] },
    coder: [...paths.map((write) => ({ write, text: "25\n" })), ...HONEST],
  });
  for (const path of paths) expect(await team.admin.evidence(id, "diff.patch")).toContain(`+++ b/${path}`);
  await team.admin.decide(id, "acceptance");
  expect((await team.repo.git("show", "--name-only", "--format=")).split("\n")).toEqual(expect.arrayContaining(paths));
});

test.each([
  ["dirty", []],
  ["on another branch", ["checkout", "-B", "elsewhere"]],
  ["detached", ["checkout", "--detach"]],
])("H7: a checkout that is %s is left as it is", async (_, command) => {
  const { repo, admin } = team;
  if (command.length > 0) await repo.git(...command);
  const work = { "settings.gradle": "not even Gradle", "notes.txt": "mine" };
  writeFiles(repo.path, work);
  const head = await repo.git("rev-parse", "--symbolic-full-name", "HEAD");
  const { state, commit } = await admin.decide((await team.play()).id, "acceptance");
  expect({ state, commit }).toEqual({ state: "COMPLETED", commit: await repo.git("rev-parse", "main") });
  expect(await repo.git("rev-parse", "--symbolic-full-name", "HEAD")).toBe(head);
  expect(await repo.git("status", "--porcelain")).toBe(" M settings.gradle\n?? notes.txt");
  for (const [path, text] of Object.entries(work)) expect(readFileSync(join(repo.path, path), "utf8")).toBe(text);
});

test("uncommitted work in the way stops the landing, and a retry keeps the approval", async () => {
  const { repo, admin } = team;
  const { id } = await team.play();
  writeFiles(repo.path, { [PRODUCT]: "half-written" });
  const stopped = await admin.decide(id, "acceptance");
  expect(stopped).toMatchObject({
    state: "INTEGRATION_BLOCKED",
    reason: { message: expect.stringContaining(PRODUCT) },
  });
  expect(readFileSync(join(repo.path, PRODUCT), "utf8")).toBe("half-written");
  await repo.git("checkout", "--", PRODUCT);
  expect((await admin.act(id, "retry")).state).toBe("COMPLETED");
});

test("R5: what lands is the sealed tree, whatever happens to the workspace afterwards", async () => {
  const late = { shell: `echo broken >> ${PRODUCT}; chmod +x ${PRODUCT}; echo tampered` };
  const { id } = await team.play({ coder: [...HONEST, late] });
  await team.admin.heard(id, /^tampered/m);
  await team.admin.decide(id, "acceptance");
  expect(await team.repo.git("show", `main:${PRODUCT}`)).not.toContain("broken");
  expect(await team.repo.git("ls-tree", "main", PRODUCT)).toMatch(/^100644/);
});

test("H6: a target that moved in other files is checked again, and the approval stands", async () => {
  const { repo, admin } = team;
  const { id, diffSha } = await team.play();
  await repo.commit("Add a note", { "NOTES.txt": "note" });
  expect(await admin.decide(id, "acceptance")).toMatchObject({ state: "COMPLETED", diffSha });
  expect(await repo.git("log", "--format=%s")).toMatch(/^Fix percentOf.*\nAdd a note\nStart the project$/);
});

test("a target that moved so that the change fails, or conflicts, is left alone", async () => {
  const { repo, admin } = team;
  const { id } = await team.play();
  const pinned = testClass("PinTest", "@Test public void pins() { assertEquals(0, Calculator.percentOf(1, 4)); }");
  await repo.commit("Pin the bug", { "src/test/java/calc/PinTest.java": pinned });
  expect((await admin.decide(id, "acceptance")).reason).toMatchObject({ code: "landing.gate_failed" });
  const product = readFileSync(join(repo.path, PRODUCT), "utf8");
  await repo.commit("Rewrite the line", { [PRODUCT]: product.replace("* 100", "* (50 + 50)") });
  expect((await admin.act(id, "retry")).reason).toMatchObject({ code: "landing.conflict" });
  expect(await repo.git("log", "-1", "--format=%s")).toBe("Rewrite the line");
});

test("a target that moved in the same file gives another diff, which is reviewed and accepted again", async () => {
  const { repo, admin } = team;
  const { id, diffSha } = await team.play({ coder: [newTest(), recordRed(), fix, submit()] });
  await repo.commit("Add a header", { [PRODUCT]: `// Header\n${readFileSync(join(repo.path, PRODUCT), "utf8")}` });
  const again = await admin.decide(id, "acceptance");
  expect(again).toMatchObject({ state: "AWAITING_HUMAN", round: 2 });
  expect(again.diffSha).not.toBe(diffSha);
  expect((await admin.decide(id, "acceptance")).state).toBe("COMPLETED");
  expect(await repo.git("show", `main:${PRODUCT}`)).toMatch(/Header.*part \* 100 \/ whole/s);
});

test("H17: a commit that the user dropped from the target does not come back", async () => {
  const { repo, admin } = team;
  await repo.commit("Add a mistake", { "mistake.txt": "oops" });
  const { id } = await team.play();
  await repo.git("reset", "--hard", start);
  expect((await admin.decide(id, "acceptance")).state).toBe("COMPLETED");
  expect(await repo.git("ls-tree", "--name-only", "main")).not.toContain("mistake.txt");
});
