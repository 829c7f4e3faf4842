// One user, signed in to all four real agent programs and with no agent in runner.json.
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startModelStandIn } from "../../workers/agents/testing/model-stand-in";
import { installAgentPrograms } from "../../workers/agents/testing/programs";
import { trapsThatTouch } from "../../workers/agents/testing/traps";
import { CREDENTIALS, signedInUser, withoutLogins } from "../../workers/agents/testing/users";
import { startInstallation, writeFiles } from "../testing/installation";
import { addInstantRepository, feature } from "../testing/instant-build";
import { withDatabase } from "../testing/stored";
import { approvePlanning, proposal, recordRed, submit, verdict } from "../testing/stories";

const GUIDANCE = "Name every class after a fruit.";
const finding = { severity: "P1", status: "open", title: "The comment is too short", detail: "Say more." };

const home = mkdtempSync(join(tmpdir(), "countersign-user-"));
const model = await startModelStandIn();
let [installation, admin, repo] = [];

beforeAll(async () => {
  writeFiles(home, signedInUser(model.url));
  const env = { ...withoutLogins(), HOME: home, PATH: await installAgentPrograms() };
  installation = await startInstallation({ runner: { agents: {} }, env });
  admin = await installation.person("admin");
  repo = await addInstantRepository(installation);
  const { "CLAUDE.md": _, ...traps } = trapsThatTouch("trace");
  symlinkSync("AGENTS.md", join(repo.path, "CLAUDE.md"));
  await repo.commit("Set up agents", { ...traps, "AGENTS.md": GUIDANCE });
}, 600_000);

afterAll(async () => {
  await Promise.all([installation?.stop(), model.stop()]);
  rmSync(home, { recursive: true, force: true });
});

const ours = ({ call, input }) => ({ tool: call, input });
const bash = (command) => ({ tool: "bash", input: { command, description: "Runs it" } });

/** A first try that the review sends back, so that the coder's session is resumed. */
function storyOf(name, credential) {
  const { product, proposal: targets } = feature(name);
  const write = (filePath) => ({ tool: "write", input: { filePath, content: "// first\n" } });
  const resolved = { ...finding, id: "F1", status: "resolved" };
  const firstTry = [write(`src/test/java/calc/${name}Test.java`), ours(recordRed("not there yet")), write(product)];
  return [
    {
      when: "round 1. Judge",
      calls: [bash(`cat ${product}`), ours(verdict({ verdict: "fail", findings: [finding] }))],
    },
    { when: "round 2. Judge", calls: [ours(verdict({ findings: [resolved] }))] },
    { when: finding.title, calls: [bash(`echo '// second' >> ${product}`), ours(submit())] },
    { when: "You are the coder", calls: [...firstTry, bash(`echo ${credential}`), ours(submit("For people only."))] },
    { when: "submit_plan", calls: [{ tool: "submit_plan", input: { markdown: "Test first." } }] },
    { when: "submit_proposal", calls: [{ tool: "submit_proposal", input: proposal(name, targets) }] },
  ];
}

test.each([
  ["opencode", "claude:haiku", "Apple"],
  ["claude", "codex", "Banana"],
  ["codex", "gemini", "Cherry"],
  ["gemini", "opencode:stand-in/other", "Date"],
])("%s plans, codes and reworks a change that %s reviews, and it lands", async (coder, reviewer, name) => {
  model.turns.splice(0, Infinity, ...storyOf(name, CREDENTIALS[coder]));
  model.requests.length = 0;
  const id = await admin.request(repo.name, `Add ${name}.`, { agents: { planner: coder, coder, reviewer } });
  expect(await approvePlanning(admin, id)).toMatchObject({ state: "AWAITING_HUMAN", round: 2, unsandboxed: false });
  expect((await admin.decide(id, "acceptance")).state).toBe("COMPLETED");
  // A hook that ran for the coder would have left its trace in the change.
  expect((await repo.git("show", "--name-only", "--format=", "main")).split("\n")).toHaveLength(4);
  expect(await repo.git("show", `main:${feature(name).product}`)).toBe("// first\n// second");

  const lastTo = (role) => model.requests.findLast(({ prompt }) => prompt.startsWith(`You are the ${role}`));
  for (const role of ["planner", "coder"]) expect(lastTo(role).prompt.split(GUIDANCE)).toHaveLength(2);
  expect([lastTo("coder").prompts.length, lastTo("blind reviewer").prompts.length]).toEqual([2, 1]);
  expect(JSON.stringify(lastTo("blind reviewer"))).not.toContain("For people only.");

  const [row, activity] = await withDatabase(installation, (db) =>
    Promise.all([db.task.findUnique({ where: { id } }), db.logChunk.findMany({ where: { taskId: id } })]),
  );
  const { sessions, usage } = JSON.parse(row.data);
  expect([sessions.coder.agent, sessions.reviewer.agent]).toEqual([coder, reviewer]);
  expect(usage[sessions.coder.id].tokens).toBeGreaterThan(0);
  expect(JSON.stringify(activity)).toMatch(/echo \[redacted/i);
  expect(JSON.stringify(activity)).not.toContain(CREDENTIALS[coder]);
});
