import { beforeAll, expect, test } from "vitest";
import { feature } from "../testing/instant-build";
import { useInstantTeam } from "../testing/instant-team";
import { Person } from "../testing/person";
import { approvePlanning, startCoding, submit } from "../testing/stories";

const CLAIM = "Trust me, it is flawless.";
const team = useInstantTeam();
let system: Person;

beforeAll(async () => {
  const { installation, admin } = team;
  const { stdout } = await installation.cli(["token", "create", "--user", admin.email, "--scope", "review"]);
  system = new Person(installation.url, admin.email, { authorization: `Bearer ${stdout}` });
});

const rpc = (method, params) => system.call("/rpc", { jsonrpc: "2.0", id: 1, method, params });
const refusalOf = async (method, params) => (await rpc(method, params)).error?.data.code;
const waitingFor = (id, words, round = 1) =>
  system.until(id, (task) => task.round === round && task.waiting?.includes(words));

test("another system checks the receipt and reviews blind, and a person still has to accept", async () => {
  const { admin } = team;
  const repo = await team.repository("outside", { outside: { receipt: true, review: true } });
  const { steps, product } = feature("Sum");
  const rework = (text) => ({ steps: [{ write: product, text }, submit(CLAIM)] });
  const coder = [{ steps: [...steps.slice(0, -1), submit(CLAIM)] }, rework("// 2\n"), rework("// 3\n")];
  const taskId = await repo.request("Sum", {}, { coder });
  await startCoding(admin, taskId);
  const pass = { taskId, decision: "APPROVE_FOR_ACCEPTANCE", reason: "Complete.", acceptorId: "checker" };
  const open = { taskId, acceptorId: "checker" };

  const first = await waitingFor(taskId, "receipt");
  expect(await refusalOf("create_acceptance", open)).toBe("conflict.state");
  await rpc("main_review_result", { taskId, decision: "SEND_BACK", reason: "Name the risks." });
  await waitingFor(taskId, "receipt", 2);
  expect((await admin.prompts(taskId, "coder")).join()).toContain("Name the risks.");
  expect(await refusalOf("main_review_result", { ...pass, diffSha: first.diffSha })).toBe("conflict.stale");

  expect((await rpc("main_review_result", pass)).result.state).toBe("REVIEWING");
  expect(await refusalOf("create_acceptance", { taskId, acceptorId: "another" })).toBe("forbidden.acceptor");
  const { acceptanceId, bundle } = (await rpc("create_acceptance", open)).result;
  expect(bundle["diff.patch"]).toContain("// 2");
  expect(JSON.stringify(bundle)).not.toContain("flawless");
  expect((await system.send(`/tasks/${taskId}/evidence/receipt.json`)).status).toBe(403);
  const results = { verdict: "fail", findings: ["It overflows."], recommendations: [] };
  await rpc("record_acceptance_result", { acceptanceId, results });

  await waitingFor(taskId, "receipt", 3);
  await rpc("main_review_result", pass);
  await waitingFor(taskId, "outside review", 3);
  const passed = { verdict: "pass", findings: [], recommendations: [] };
  expect(await refusalOf("record_acceptance_result", { acceptanceId, results: passed })).toBe("conflict.stale");
  const again = (await rpc("create_acceptance", open)).result;
  expect(again.bundle["earlier-findings.json"]).toContain('"P1"');
  const { result } = await rpc("record_acceptance_result", { acceptanceId: again.acceptanceId, results: passed });
  expect(result).toEqual({ taskId, diffSha: again.diffSha, verdict: "partial" });

  expect((await admin.settled(taskId)).state).toBe("AWAITING_HUMAN");
  expect(await admin.prompts(taskId, "reviewer")).toEqual([]);
  expect((await system.send(`/tasks/${taskId}/cards`, { gate: "acceptance" })).status).toBe(403);
  const waivers = { "criterion:1": "I tried it." };
  expect((await admin.decide(taskId, "acceptance", { waivers })).state).toBe("COMPLETED");
});

test("a repository that keeps its own checks refuses outside ones", async () => {
  const taskId = await (await team.repository("own")).request("Sum");
  await approvePlanning(team.admin, taskId);
  expect(await refusalOf("create_acceptance", { taskId, acceptorId: "checker" })).toBe("forbidden.outside");
});

test("faults have JSON-RPC's codes, in a batch too, and a notification gets no answer", async () => {
  const call = (id, method) => ({ jsonrpc: "2.0", id, method, params: {} });
  const answers = await system.call("/rpc", [call(1, "approve"), call(2, "create_acceptance")]);
  expect(answers.map(({ error }) => error.code)).toEqual([-32601, -32602]);
  expect((await system.send("/rpc", call(undefined, "create_acceptance"))).status).toBe(204);
  const torn = await fetch(`${system.url}/api/v1/rpc`, { method: "POST", headers: system.headers, body: "{" });
  expect((await torn.json()).error.code).toBe(-32700);
});
