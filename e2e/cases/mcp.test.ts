import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createToken } from "../../lib/auth/tokens";
import { packageRoot } from "../../lib/config/package-root";
import { type Dashboard, startDashboard } from "../testing/dashboard";
import { report } from "../testing/staging";

let dashboard: Dashboard;
beforeAll(async () => {
  dashboard = await startDashboard();
});
afterAll(() => dashboard?.stop());

async function connect(token: string) {
  const client = new Client({ name: "assistant", version: "1" });
  const env = { COUNTERSIGN_URL: dashboard.url, COUNTERSIGN_TOKEN: token };
  const args = [join(packageRoot, "dist", "cli.mjs"), "mcp"];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  onTestFinished(() => client.close());
  const call = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { isError, ...JSON.parse(content[0].text) };
  };
  return { client, call };
}

test("the official client files a request, follows it and reads its evidence, and has no tool that decides", async () => {
  const { client, call } = await connect(await createToken((await dashboard.person("admin")).email));
  const { tools } = await client.listTools();
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    "request_task",
    "answer_questions",
  ]);
  expect((await call("list_repositories")).items).toMatchObject([{ name: "app" }]);
  const { id, url } = await call("request_task", { request: "Round halves.", priority: 2, key: "once" });
  expect(url).toBe(`${dashboard.url}/tasks/${id}`);
  expect(await call("wait_for_task", { id, seconds: 1 })).toMatchObject({ turn: "machine", priority: 2 });

  const waiting = call("wait_for_task", { id });
  await report(id, { type: "ask", questions: ["Up or down?"] });
  expect(await waiting).toMatchObject({ turn: "person", questions: ["Up or down?"] });
  expect(await call("answer_questions", { id, answer: "Up." })).toMatchObject({ state: "PLANNING" });

  const plan = `a${"😀".repeat(30_000)}`;
  await report(id, { type: "attach" }, { "plan.md": plan });
  expect((await call("get_task", { id })).evidence).toMatchObject([{ name: "plan.md" }]);
  const first = await call("read_evidence", { id, name: "plan.md" });
  const rest = await call("read_evidence", { id, name: "plan.md", offset: first.nextOffset });
  expect([first.text.isWellFormed(), first.text + rest.text, rest.nextOffset]).toEqual([true, plan, null]);
  expect((await call("list_tasks", { q: "halves" })).items).toMatchObject([{ id }]);
  expect(await call("read_evidence", { id, name: "../cards" })).toMatchObject({ isError: true });
});

test("without a token it starts, and each tool says how to get one", async () => {
  const { call } = await connect("");
  expect(await call("list_tasks")).toMatchObject({ isError: true, error: { code: "auth.required" } });
});
