// Tasks moved along by the runner's own commands, with made-up evidence and no build, in this process's database.
import { createTask } from "../../lib/commands/people/create-task";
import { decideGate } from "../../lib/commands/people/decide-gate";
import { issueCard } from "../../lib/commands/people/issue-card";
import { appendActivity } from "../../lib/commands/runner/append-activity";
import { reportStep } from "../../lib/commands/runner/report-step";
import { storeFiles } from "../../lib/commands/runner/store-files";
import { deriveContract } from "../../lib/domain/contract/contract";
import { evidenceFile, OWNERS } from "../../lib/domain/evidence/evidence";
import { sha256 } from "../../lib/domain/hash";
import { stepsOf } from "../../lib/domain/review/finalizer";
import { verdictSchema } from "../../lib/domain/review/verdict";
import { proposal, run, settings } from "../../lib/domain/testing/examples";
import { getTask } from "../../lib/queries/task";

/** It is in all that the coder says, and in nothing else. */
export const CLAIM = "Trust me, it is flawless.";
export const SOURCE = "src/main/java/calc/Calculator.java";
export const FINDING = {
  severity: "P2",
  title: "A large part overflows",
  detail: "`part * 100` leaves the range of an int above 21 million.",
  path: SOURCE,
  line: 3,
};

const BASE = { branch: "main", commit: sha256("base").slice(0, 40), tree: sha256("tree").slice(0, 40) };
const source = (formula) =>
  `public class Calculator {\n  static int percentOf(int part, int whole) {\n    return ${formula};\n  }\n}\n`;

export async function report(id, step, files = {}) {
  const text = (content) => (typeof content === "string" ? content : JSON.stringify(content));
  const evidence = Object.entries(files).map(([name, content]) => evidenceFile(OWNERS[name], name, text(content)));
  return reportStep(await getTask(id), { sandboxed: true, ...step }, evidence);
}

export async function decide(by, id, gate, more = {}) {
  const { diffSha, subjectSha, nonce } = await issueCard(by, id, { gate });
  return decideGate(by, id, { gate, diffSha, subjectSha, nonce, decision: "approve", ...more });
}

export async function requested(by, request, repo = "app") {
  return (await createTask(by, { repo, request })).id;
}

export async function proposed(by, title, { repo = "app", terms = {} } = {}) {
  const id = await requested(by, title, repo);
  const offer = proposal({ title, ...terms });
  await report(id, { type: "propose", proposal: offer, matches: [], base: BASE }, { "proposal.json": offer });
  return id;
}

/** Up to the acceptance card, or wherever the verdict leads. */
export async function reviewed(by, title, { repo = "app", verdict = {}, model = "", rules = {} } = {}) {
  const id = await proposed(by, title, { repo });
  const task = await decide(by, id, "proposal", { waiveRed: true });
  const contract = deriveContract(task, task.proposal, settings(rules));
  const planning = { "plan.md": "Multiply first.", "contract.json": contract };
  await report(id, { type: "draft", contract, diffSha: sha256(id), base: BASE }, planning);
  await decide(by, id, "contract");
  await report(id, { type: "start" });
  const baseline = { tree: BASE.tree, run: run({ "a.OldTest.adds": "passed" }) };
  const preparation = { type: "prepare", contract, base: BASE, startTree: BASE.tree, knownFailures: [] };
  await report(id, preparation, { "baseline.json": baseline, "task-brief.md": title });
  await open(id, "coder", model);
  await seal(id);
  await judge(id, verdict, model);
  return id;
}

export async function seal(id) {
  const { contract, round } = await getTask(id);
  const [tree, diffSha] = [sha256(`tree ${round}`).slice(0, 40), sha256(`${id} ${round}`)];
  const texts = [source("part / whole * 100"), source("part * 100 / whole")];
  const shas = await storeFiles(texts.map((text) => Buffer.from(text)));
  const [before, after] = shas.map((sha) => ({
    mode: "100644",
    oid: sha.slice(0, 40),
    size: 99,
    content: "text",
    sha,
  }));
  const file = { path: SOURCE, status: "modified", kind: "product" };
  const diff = { baseCommit: BASE.commit, diffSha };
  const red = run({ "a.NewTest.quarter": "expected:<25> but was:<0>" });
  const green = run({ "a.OldTest.adds": "passed", "a.NewTest.quarter": "passed" });
  const nothing = { refusals: [], flaky: [], knownFailures: [], lost: [], fewerInvocations: [], replayed: [] };
  await appendActivity(id, [{ source: "coder", kind: "message", text: CLAIM, at: new Date().toISOString() }]);
  const sealed = { tree, diffSha, fileCount: 1, passed: stepsOf(contract), concerns: [] };
  await report(
    id,
    { type: "seal", sealed, receiptGaps: [] },
    {
      "receipt.json": { summary: CLAIM, evidence: [], residualRisks: [] },
      "progress.md": CLAIM,
      "red.json": { tree, run: red, expectedFailure: "<25>", tests: [":test a.NewTest.quarter"], dependedOn: null },
      "gate.json": { tree, run: green, concerns: [], ...nothing },
      "fresh.json": { tree, run: green },
      "diff.patch": `--- a/${SOURCE}\n+++ b/${SOURCE}\n@@ -3 +3 @@\n-    return part / whole * 100;\n+    return part * 100 / whole;\n`,
      "changes.json": { ...diff, files: [{ ...file, added: 1, removed: 1, before, after }] },
      "safety-report.json": { ...diff, tree, sandbox: "required", files: [file], refusals: [] },
      "chain-evidence.json": {},
      "test-output.md": "2 passed",
    },
  );
}

export async function judge(id, more = {}, model = "") {
  const { round } = await open(id, "reviewer", model);
  const bundle = { "plan.md": "Multiply first.", "test-output.md": `2 passed in round ${round}` };
  await report(id, { type: "attach" }, { "bundle.json": bundle });
  const criteria = [1, 2].map((index) => ({ index, result: "met", note: "A test shows it." }));
  const verdict = verdictSchema.parse({ verdict: "pass", summary: "It meets the contract.", criteria, ...more });
  await report(id, { type: "judge", verdict }, { "review.md": verdict.summary, "review.yaml": verdict.verdict });
  await report(id, { type: "finalize", damaged: [] }, { "final-report.md": "Whole." });
}

/** With no model, it is the scripted agent. */
function open(id, role, model) {
  const ids = { id: crypto.randomUUID(), agentSessionId: role };
  const session = { ...ids, agent: model ? "stand-in" : "scripted", model: model || null, scripted: !model };
  return report(id, { type: "open-session", role, session });
}
