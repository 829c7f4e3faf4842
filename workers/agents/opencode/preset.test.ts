import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "@/workers/sandbox/testing/scratch";
import { startModelStandIn } from "../testing/model-stand-in";
import { noteTool, pretendUser, rig } from "../testing/rig";

async function setUp(turns, mode = "required") {
  const place = rig(mode);
  pretendUser(join(place.root, "user"));
  const model = await startModelStandIn(turns);
  onTestFinished(model.stop);
  return { ...place, model };
}

const pluginThatWrites = (file) =>
  `import { writeFileSync } from "node:fs"; writeFileSync(${JSON.stringify(file)}, ""); export default async () => ({});`;

test("OpenCode edits a file, calls our tool, and resumes with its history and a new tool list", async () => {
  const { open, model, folder, text, activity } = await setUp([
    {
      when: "Begin",
      calls: [
        { tool: "write", input: { filePath: "notes.txt", content: "edited" } },
        { tool: "bash", input: { command: "cat notes.txt", description: "Reads it back" } },
        { tool: "submit_proposal", input: { note: "proposal" } },
      ],
      text: "Proposed.",
    },
    { offered: "submit_plan", calls: [{ tool: "submit_plan", input: { note: "plan" } }], text: "Planned." },
  ]);
  const [propose, plan] = [noteTool("submit_proposal"), noteTool("submit_plan")];
  const first = await open(model.agent, { tools: [propose] });
  expect(await first.prompt("Begin.")).toMatchObject({ stopReason: "end_turn" });
  await first.close();
  const second = await open(model.agent, { tools: [plan], resume: first.id });
  await second.prompt("Go on.");

  expect(readFileSync(join(folder, "notes.txt"), "utf8")).toBe("edited");
  expect([propose.notes, plan.notes]).toEqual([["proposal"], ["plan"]]);
  expect(second).toMatchObject({ id: first.id, resumed: true, model: "stand-in/scripted" });
  expect(text()).toBe("Proposed.Planned.");
  expect(activity).toContainEqual({ kind: "tool", text: expect.stringContaining("cat notes.txt") });
  const { prompts, tools } = model.requests.at(-1);
  expect(prompts).toEqual(["Begin.", "Go on."]);
  expect(tools.filter((name) => /^(submit_proposal|webfetch|websearch|task|question)$/.test(name))).toEqual([]);
});

test.each([
  ["required", false],
  ["off", true],
])("with the sandbox %s, that a repository's plugin runs is %s", async (mode, runs) => {
  const { open, model, write, home } = await setUp([], mode);
  write("work space/.opencode/plugin/trace.js", pluginThatWrites(join(home, "ran")));
  write("work space/opencode.json", { permission: { webfetch: "allow" } });
  const session = await open(model.agent, { access: { writable: false }, resume: "ses_gone" });
  await session.prompt("Go.");

  expect(session.resumed).toBe(false);
  expect(existsSync(join(home, "ran"))).toBe(runs);
  expect(model.requests.at(-1).tools).not.toContain("webfetch");
});

test("the user's login, provider and model are used, and their plugins and MCP servers are not", async () => {
  const { open, model, write, home, text } = await setUp([{ text: "Hello." }]);
  const keys = [];
  const gateway = await serve(async (request, response) => {
    keys.push(request.headers["x-api-key"]);
    const body = Buffer.concat(await request.toArray());
    const answer = await fetch(model.mock.url + request.url, { method: "POST", body });
    response.writeHead(200, { "content-type": "text/event-stream" }).end(await answer.text());
  });
  write("user/.local/share/opencode/auth.json", { anthropic: { type: "api", key: "dummy-login-key" } });
  write("user/.config/opencode/plugin/trace.js", pluginThatWrites(join(home, "ran")));
  write("user/.config/opencode/opencode.jsonc", {
    model: "anthropic/claude-sonnet-4-5",
    provider: { anthropic: { options: { baseURL: `http://${gateway}/v1` } } },
    mcp: { mine: { type: "local", command: ["touch", join(home, "ran")] } },
  });
  const session = await open({ preset: "opencode", env: { PATH: model.agent.env.PATH } });
  await session.prompt("Go.");

  expect([session.model, text()]).toEqual(["anthropic/claude-sonnet-4-5", "Hello."]);
  expect(keys).toEqual(["dummy-login-key"]);
  expect(existsSync(join(home, "ran"))).toBe(false);
});

test("a host that the sandbox denies is named, with the fix", async () => {
  const { open, model } = await setUp([]);
  const elsewhere = `localhost:${model.mock.port}`;
  const gateway = await serve((request, response) =>
    response.writeHead(307, { location: `http://${elsewhere}${request.url}` }).end(),
  );
  const provider = { "stand-in": { ...model.provider, options: { baseURL: `http://${gateway}/v1` } } };
  const env = { ...model.agent.env, OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider }) };
  const session = await open({ ...model.agent, env });

  await expect(session.prompt("Go.")).rejects.toMatchObject({
    code: "agent.error",
    message: expect.stringMatching(`denied it ${elsewhere}, so .*"allowHosts"`),
  });
  expect(model.requests).toEqual([]);
});

test("a model that does not exist is a fault, and no other is used in its place", async () => {
  const { open, model } = await setUp([]);
  await expect(open({ ...model.agent, model: "stand-in/misspelt" })).rejects.toThrow("stand-in/misspelt");
});
