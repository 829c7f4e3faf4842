import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { availableAgents, secretsOf } from "./catalog";
import { agentFor, pretendUser, rig } from "./testing/rig";

test("OpenCode is offered when it is on PATH, the sample always, and runner.json wins over both", () => {
  const { root, write } = rig();
  pretendUser(root, { PATH: join(root, "bin") });
  const listed = (agents) => availableAgents({ agents }).map(({ name, model, scripted }) => [name, model, scripted]);
  expect(listed({})).toEqual([["sample", null, true]]);

  chmodSync(write("bin/opencode", ""), 0o755);
  expect(listed({})[0]).toEqual(["opencode", null, false]);
  expect(listed({ opencode: { preset: "opencode", model: "a/b" } })).toEqual([
    ["opencode", "a/b", false],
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
