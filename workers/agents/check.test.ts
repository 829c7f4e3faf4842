import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findAgent } from "./catalog";
import { checkAgent, requireLogin } from "./check";
import { agentFor, pretendUser, rig, userWithPrograms } from "./testing/rig";

const found = (name) => findAgent({ agents: {} }, name);

test.each([
  ["claude", "npm install -g @agentclientprotocol/claude-agent-acp"],
  ["codex", "npm install -g @agentclientprotocol/codex-acp"],
])("someone who has %s but not its adapter is told to run %s", (name, line) => {
  userWithPrograms([name]);
  expect(() => requireLogin(found(name))).toThrow(line);
});

test("an agent that is installed still needs a login", () => {
  userWithPrograms(["claude-agent-acp", "gemini"], { GEMINI_API_KEY: "dummy-key" });
  expect(() => requireLogin(found("claude"))).toThrow("not signed in");
  expect(() => requireLogin(found("gemini"))).not.toThrow();
});

test("Codex's adapter, which would crash on an old Node, is refused there with the fix", () => {
  const { root, write } = rig();
  chmodSync(write("index.js", ""), 0o755);
  symlinkSync("index.js", join(root, "codex-acp"));
  pretendUser(root, { PATH: root, OPENAI_API_KEY: "dummy-key" });
  const versions = vi.spyOn(process, "versions", "get");
  onTestFinished(() => versions.mockRestore());

  versions.mockReturnValue({ node: "22.9.0" });
  expect(() => requireLogin(found("codex"))).toThrow("needs Node 22.15 or newer, and PATH has 22.9.0");
  versions.mockReturnValue({ node: "22.15.0" });
  expect(() => requireLogin(found("codex"))).not.toThrow();
});

test("the check passes an agent that shakes hands, and names one that does not", async () => {
  const { scripted, root } = rig();
  const check = (agent) => checkAgent(agent, { mode: "required", hidden: [root] }, new AbortController().signal);
  const agent = agentFor(scripted({}));

  await check(agent);
  await expect(check(agentFor({ command: "false", args: [] }))).rejects.toThrow("exited with code 1");
  await expect(check({ ...agent, model: "large" })).rejects.toThrow("offers no choice");
});
