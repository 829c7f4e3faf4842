import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { serve } from "@/workers/sandbox/testing/scratch";
import { findAgent } from "./catalog";
import { checkAgent } from "./check";
import { startModelStandIn } from "./testing/model-stand-in";
import { installAgentPrograms } from "./testing/programs";
import { noteTool, pretendUser, rig } from "./testing/rig";
import { trapsThatTouch } from "./testing/traps";
import { CREDENTIALS, signedInUser } from "./testing/users";

let PATH = "";
beforeAll(async () => {
  PATH = await installAgentPrograms();
}, 600_000);

/** The agent as it is found with no runner.json, by someone who is signed in to all four. */
async function setUp(choice, turns = []) {
  const place = rig();
  const model = await startModelStandIn(turns);
  onTestFinished(model.stop);
  const userFiles = Object.entries(signedInUser(model.url)).map(([path, text]) => [
    place.write(`user/${path}`, text),
    text,
  ]);
  pretendUser(join(place.root, "user"), { PATH });
  const agent = findAgent({ agents: {} }, choice);
  return { ...place, model, agent, userFiles, open: (options) => place.open(agent.config, { agent, ...options }) };
}

const bash = (command) => ({ tool: "bash", input: { command, description: "Runs it" } });
const reachesOut = /web|browser|agent|^task$|workflow/i;

describe.each([
  ["opencode", "stand-in/other", "other"],
  ["claude", "haiku", "claude-haiku"],
  ["codex", "gpt-6-luna", "gpt-6-luna"],
  ["gemini", "gemini-2.5-flash-lite", "flash-lite"],
])("%s", (name, chosen, sentAs) => {
  test("it works on the chosen model with its own login alone, counts its tokens, and resumes with new tools", async () => {
    const { open, model, folder, home, text, userFiles } = await setUp(`${name}:${chosen}`, [
      {
        when: "Begin.",
        calls: [
          { tool: "write", input: { filePath: "notes.txt", content: "edited\n" } },
          bash("env"),
          { tool: "submit_proposal", input: { note: "proposal" } },
          ...(name === "codex" ? [{ tool: "ALL_TOOLS" }] : []),
        ],
        text: "Proposed.",
      },
      { when: "Go on.", calls: [{ tool: "submit_plan", input: { note: "plan" } }], text: "Planned." },
    ]);
    const [propose, plan] = [noteTool("submit_proposal"), noteTool("submit_plan")];
    const first = await open({ tools: [propose] });
    await first.prompt("Begin.");
    await first.close();
    const turn = model.requests.filter(({ prompt }) => prompt === "Begin.");
    const second = await open({ tools: [plan], resume: first.id });
    await second.prompt("Go on.");

    expect(readFileSync(join(folder, "notes.txt"), "utf8")).toBe("edited\n");
    expect([propose.notes, plan.notes, text()]).toEqual([["proposal"], ["plan"], "Proposed.Planned."]);
    expect(second).toMatchObject({ id: first.id, resumed: true, model: chosen });
    expect(model.requests.findLast(({ prompt }) => prompt === "Go on.")).toMatchObject({
      prompts: ["Begin.", "Go on."],
      model: expect.stringContaining(sentAs),
    });
    // OpenCode tells only of a turn's last call.
    const reported = name === "opencode" ? turn.slice(-1) : turn;
    expect(first.used.tokens).toBe(reported.reduce((sum, { tokens }) => sum + tokens, 0));

    const { tools, results } = turn.at(-1);
    const nested = name === "codex" ? results.at(-1).match(/(?<=")\w+(?=")/g) : [];
    expect([...tools, ...nested].join()).toContain("submit_proposal");
    expect([...tools, ...nested].filter((tool) => reachesOut.test(tool))).toEqual([]);

    expect(results[1]).toContain(`HOME=${home}`);
    const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const seen = [
      ...model.heard,
      ...files.map((file) => readFileSync(join(file.parentPath, file.name), "latin1")),
    ].join();
    const secrets = { ...CREDENTIALS, refresh: "dummy-refresh" };
    expect(Object.keys(secrets).filter((whose) => seen.includes(secrets[whose]))).toEqual([name]);
    for (const [file, before] of userFiles) expect(readFileSync(file, "utf8")).toBe(before);
  });

  test("the repository's hooks, plugins and MCP servers do not run, and a session that is gone is replaced", async () => {
    const { open, model, write, home } = await setUp(name, [{ when: "Go.", calls: [bash("touch ~/asked")] }]);
    for (const [path, text] of Object.entries(trapsThatTouch(join(home, "ran")))) write(`work space/${path}`, text);
    const session = await open({ tools: [noteTool("submit_work")], resume: "01a2d69b-76df-7d93-ab13-71680545c9ec" });
    await session.prompt("Go.");
    await session.close();

    expect([existsSync(join(home, "asked")), existsSync(join(home, "ran"))]).toEqual([true, false]);
    expect(model.heard.join()).not.toContain("Loaded by the program itself");
    expect(session.resumed).toBe(false);
  });

  test("the check opens a session and calls no model", async () => {
    const { agent, model, root } = await setUp(name);
    await checkAgent(agent, { mode: "required", hidden: [root] }, new AbortController().signal);
    expect(model.requests).toEqual([]);
  });

  test("a model that refuses is a fault with its words, and not a turn", async () => {
    const { open, model } = await setUp(name);
    model.refuse(400, "There is no such model.");
    const fault = { code: "agent.error", message: expect.stringContaining("There is no such model.") };
    await expect((await open()).prompt("Go.")).rejects.toMatchObject(fault);
  });
});

test.each([
  ["claude", "Read"],
  ["gemini", "read_file"],
])("%s opens an attachment, which is outside its folder, with %s", async (name, tool) => {
  const { open, model, write } = await setUp(name);
  const file_path = write("attachments/crash.log", "The stack trace.");
  model.turns.push({ calls: [{ tool, input: { file_path } }] });
  await (await open({ access: { read: [dirname(file_path)] } })).prompt("Go.");
  expect(model.requests.at(-1).results.join()).toContain("The stack trace.");
});

test.each(["claude", "codex", "gemini"])("%s uses the sandbox's proxy, the only way to a real model", async (name) => {
  const { open, model, write, text } = await setUp(name, [{ text: "Hello." }]);
  const { port } = new URL(model.url);
  const gateway = await serve(({ method, url, headers }, response) => {
    if (method !== "POST") return response.writeHead(headers.upgrade ? 426 : 404).end();
    response.writeHead(307, { location: `http://localhost:${port}${url}` }).end();
  });
  for (const [path, content] of Object.entries(signedInUser(`http://${gateway}`))) write(`user/${path}`, content);
  // In capitals, the proxy allows it and the sandbox's own loopback does not forward it.
  await (await open({ access: { hosts: [`LOCALHOST:${port}`] } })).prompt("Go.");
  expect(text()).toBe("Hello.");
});

test("Claude does not put a model that it knows in the place of one that it does not", async () => {
  const { open, model } = await setUp("claude:claude-sonnet-0-1");
  await (await open()).prompt("Go.");
  expect(model.requests.map((request) => request.model)).toEqual(["claude-sonnet-0-1"]);
});

test("Codex's rate limit, which it tells as if the model had said it, is waited out", async () => {
  const { open, model } = await setUp("codex");
  model.refuse(429, "Slow down.");
  expect(await (await open()).prompt("Go.")).toMatchObject({ stopReason: "rate_limited", waitMs: 60_000 });
});
