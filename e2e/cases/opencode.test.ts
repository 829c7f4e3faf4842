import { afterAll, expect, test } from "vitest";
import { startModelStandIn } from "../../workers/agents/testing/model-stand-in";
import { withDatabase } from "../testing/stored";
import { approvePlanning, NEW_TEST, newTest, PRODUCT, proposal, recordRed, submit, verdict } from "../testing/stories";
import { useTeam } from "../testing/team";

const ours = ({ call, input }) => ({ tool: call, input });
const edit = (oldString, newString) => ({ tool: "edit", input: { filePath: PRODUCT, oldString, newString } });
const read = { tool: "read", input: { filePath: PRODUCT } };
const finding = { severity: "P1", status: "open", title: "Large parts overflow", detail: "Use long." };

const model = await startModelStandIn([
  { offered: "submit_plan", calls: [{ tool: "submit_plan", input: { markdown: "Multiply first." } }] },
  { offered: "submit_proposal", when: "Round down.", calls: [read, { tool: "submit_proposal", input: proposal() }] },
  { offered: "submit_proposal", calls: [{ tool: "ask_questions", input: { questions: ["How should it round?"] } }] },
  {
    offered: "submit_work",
    when: finding.title,
    calls: [read, edit("part * 100 / whole", "(int) (part * 100L / whole)"), ours(submit())],
  },
  {
    offered: "submit_work",
    calls: [
      { tool: "write", input: { filePath: NEW_TEST, content: newTest().text } },
      ours(recordRed()),
      read,
      edit("part / whole * 100", "part * 100 / whole"),
      { tool: "run_checks" },
      ours(submit("A summary for people only.")),
    ],
  },
  {
    offered: "submit_verdict",
    when: "round 1.",
    calls: [read, ours(verdict({ verdict: "fail", findings: [finding] }))],
  },
  { offered: "submit_verdict", calls: [ours(verdict({ findings: [{ ...finding, id: "F1", status: "resolved" }] }))] },
]);
afterAll(() => model.stop());

const team = useTeam({}, { runner: { agents: { opencode: model.agent } } });

test("the real OpenCode plans, codes, reviews and reworks a change that lands", async () => {
  const { admin, repo } = team;
  const id = await admin.request(repo.name, "Fix percentOf.");
  expect(await admin.settled(id)).toMatchObject({ state: "NEEDS_INPUT", scripted: false, unsandboxed: false });
  await admin.call(`/tasks/${id}/answers`, { answer: "Round down." });
  expect(await approvePlanning(admin, id)).toMatchObject({ state: "AWAITING_HUMAN", round: 2 });
  expect((await admin.decide(id, "acceptance")).state).toBe("COMPLETED");
  expect(await repo.git("show", `main:${PRODUCT}`)).toContain("(int) (part * 100L / whole)");
  expect(await repo.git("rev-list", "--count", "main")).toBe("2");

  const { usage } = JSON.parse(
    (await withDatabase(team.installation, (db) => db.task.findUnique({ where: { id } }))).data,
  );
  expect(Object.values(usage).find(({ role }) => role === "coder")).toMatchObject({
    model: "stand-in/scripted",
    turns: 2,
    tokens: expect.toSatisfy((tokens) => tokens > 0),
  });

  const offered = (tool) => model.requests.filter(({ tools }) => tools.includes(tool));
  expect(offered("submit_work").at(-1).prompts).toHaveLength(2);
  expect(offered("submit_verdict").at(-1).prompts).toHaveLength(1);
  expect(JSON.stringify(offered("submit_verdict"))).not.toContain("for people only");
});
