import { expect, test } from "vitest";
import { availableAgents, secretsOf } from "./catalog";
import { agentFor, userWithPrograms } from "./testing/rig";

test("agents on PATH are offered, the sample always, and runner.json wins over both", () => {
  const listed = (agents) => availableAgents({ agents }).map(({ name, model, scripted }) => [name, model, scripted]);
  userWithPrograms([]);
  expect(listed({})).toEqual([["sample", null, true]]);

  userWithPrograms(["gemini", "codex-acp", "claude", "opencode"]);
  expect(listed({ gemini: { preset: "gemini", model: "flash" } })).toEqual([
    ["gemini", "flash", false],
    ["opencode", null, false],
    ["claude", null, false],
    ["codex", null, false],
    ["sample", null, true],
  ]);
});

test("a custom agent's secrets are the credentials among its variables", () => {
  const env = {
    MY_API_KEY: "dummy-key-1",
    GATEWAY: "https://me:dummy-password@example.com",
    MAX_TOKENS: "100000000",
    LOCAL_KEY: "none",
  };
  expect(secretsOf(agentFor({ command: "mine", args: [], env }))).toEqual(["dummy-key-1", "dummy-password"]);
});
