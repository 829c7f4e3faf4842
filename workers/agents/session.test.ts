import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { packageRoot, programPath } from "@/lib/config/package-root";
import { noteTool, pretendUser, rig } from "./testing/rig";
import { tool } from "./tools";

describe.each(["required", "off"])("with the sandbox %s", (mode) => {
  test.each([
    ["HTTP", []],
    ["the stdio bridge", ["--stdio-mcp"]],
  ])("a coder edits a file and reaches its own tools, and no other, over %s", async (_, flags) => {
    const { open, scripted, folder, text, activity } = rig(mode);
    const submit = noteTool("submit_work");
    const steps = [
      { write: "src/할 일.txt", text: "one" },
      { replace: "src/할 일.txt", from: "one", to: "$& two" },
      { call: "submit_verdict", input: { verdict: "pass" } },
      { call: "submit_work", input: { note: "완료" } },
    ];
    const session = await open(scripted({ coder: [{ steps }] }, ...flags), { tools: [submit] });

    expect(await session.prompt("Go.")).toMatchObject({ stopReason: "end_turn" });
    expect(readFileSync(join(folder, "src/할 일.txt"), "utf8")).toBe("$& two");
    expect(submit.notes).toEqual(["완료"]);
    expect(text()).toContain("submit_verdict is not one of your tools.");
    expect(text()).toContain('submit_work: {"status":"ok","reasons":[]}');
    expect(activity).toContainEqual({ kind: "tool", text: "Write src/할 일.txt" });
  });
});

test("an agent that may not write can read its folder, but not masked files or the rest of the data folder", async () => {
  const { open, scripted, write, folder, text } = rig();
  write("work space/README.md", "readable");
  const masked = [write("work space/.env", "first-marker")];
  const other = write("other/notes.txt", "second-marker");
  const steps = [{ shell: `cat README.md .env ${other}` }, { write: "new.txt", text: "" }, { say: "Still here." }];
  const session = await open(scripted({ planner: [{ steps }] }), { access: { writable: false, masked } });

  await session.prompt("Go.");
  expect(text()).toMatch(/readable[\s\S]*Write new.txt: E[\s\S]*Still here/);
  expect(text()).not.toContain("marker");
  expect(existsSync(join(folder, "new.txt"))).toBe(false);
});

test("a resumed session remembers its script and its turns, and sees the new tools", async () => {
  const { open, write, root, text } = rig();
  const steps = [{ call: "submit_plan", input: { note: "plan" } }];
  write("scripts/plan.json", {
    planner: [{ when: "Never", steps: [{ say: "wrong" }] }, { steps: [{ say: "first" }] }, { steps }],
  });
  const args = [programPath("scripted-agent"), join(root, "scripts")];
  const agent = { command: "node", args, allowRead: args };
  const first = await open(agent);
  await first.prompt("Go. [script:plan]");
  await first.close();

  const submit = noteTool("submit_plan");
  const second = await open(agent, { resume: first.id, tools: [submit] });
  await second.prompt("Go on.");
  await second.prompt("Nothing is left.");
  expect([first.resumed, second.resumed, second.id]).toEqual([false, true, first.id]);
  expect(submit.notes).toEqual(["plan"]);
  expect(text()).toBe('first\nsubmit_plan: {"status":"ok","reasons":[]}\n');
});

test("a session that is gone is replaced by a new one, which says so", async () => {
  const { open, scripted } = rig("off");
  const agent = scripted({ forgetful: true });
  const first = await open(agent);
  await first.prompt("Go.");
  await first.close();

  const second = await open(agent, { resume: first.id });
  expect(second.resumed).toBe(false);
  expect(second.id).not.toBe(first.id);
});

test("the scripted agent follows a running answer to its result, unless told not to", async () => {
  const { open, scripted, text } = rig("off");
  const answering = (name, status) => tool(name, name, z.object({}), async () => ({ status, reasons: [] }));
  const steps = [{ call: "submit_work", wait: false }, { call: "submit_work" }];
  const tools = [answering("submit_work", "running"), answering("wait_for_result", "ok")];
  const session = await open(scripted({ coder: [{ steps }] }), { tools });

  await session.prompt("Go.");
  expect(text()).toMatch(/^submit_work: {"status":"running".*\nsubmit_work: {"status":"ok"/);
});

test("an agent that loads its history, asks permission and ignores proxies works in the sandbox", async () => {
  const { open, text } = rig();
  const args = [join(import.meta.dirname, "testing/loading-agent.mjs")];
  const agent = { command: "node", args, allowRead: [packageRoot], model: "large" };
  const session = await open(agent, { resume: "one", tools: [noteTool("get_bundle")] });

  await session.prompt("Go.");
  expect(session).toMatchObject({ resumed: true, model: "large" });
  expect(text("thought")).toBe("Thinking.");
  expect(JSON.parse(text())).toMatchObject({
    offered: { fs: { readTextFile: false, writeTextFile: false }, terminal: false },
    chosen: "allow_once",
    tools: ["get_bundle"],
  });
});

test("with the sandbox off, the machine's proxy is not used for loopback", async () => {
  const { open, scripted, root, text } = rig("off");
  pretendUser(join(root, "user"), { no_proxy: "intranet.example.com" });
  const session = await open(scripted({ planner: [{ steps: [{ shell: "echo $NO_PROXY" }] }] }));

  await session.prompt("Go.");
  expect(text()).toBe("exit 0\nintranet.example.com,127.0.0.1,localhost\n");
});
