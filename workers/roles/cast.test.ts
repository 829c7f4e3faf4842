import { expect, test } from "vitest";
import { userWithPrograms } from "@/workers/agents/testing/rig";
import { agentFor } from "./cast";

const KEYS = { ANTHROPIC_API_KEY: "dummy-anthropic", GEMINI_API_KEY: "dummy-gemini" };

function cast({ forTask = {}, forRepository = {}, sessions = {}, agents = {} } = {}) {
  const step = { runner: { config: { agents } }, task: { agents: forTask, sessions } };
  const project = { step, settings: { agents: forRepository } };
  return ["planner", "coder", "reviewer"].map((role) => agentFor(project, role));
}
const names = (choices) => cast(choices).map(({ name }) => name);

test("by default the first agent that is signed in works, and the next one reviews", () => {
  userWithPrograms(["claude-agent-acp", "codex-acp", "gemini"], KEYS);
  expect(names()).toEqual(["claude", "claude", "gemini"]);
});

test("an agent that is on PATH and cannot start is chosen only when there is no other, so that it says why", () => {
  userWithPrograms(["codex", "gemini"], KEYS);
  expect(names()).toEqual(["gemini", "gemini", "gemini"]);
  userWithPrograms(["codex"]);
  expect(names()).toEqual(["codex", "codex", "codex"]);
  userWithPrograms([]);
  expect(names).toThrow("No coding agent was found");
});

test("a task's choice wins over the repository's, and a name can choose a model", () => {
  userWithPrograms(["claude-agent-acp", "gemini"], KEYS);
  const chosen = cast({
    forRepository: { planner: "gemini:flash", coder: "gemini" },
    forTask: { coder: "claude:opus" },
  });
  expect(chosen.map(({ name, model, config }) => [name, model, config.preset])).toEqual([
    ["gemini:flash", "flash", "gemini"],
    ["claude:opus", "opus", "claude"],
    ["gemini", null, "gemini"],
  ]);
});

test("a coder that has begun stays, whatever the settings say later", () => {
  userWithPrograms(["claude-agent-acp", "gemini"], KEYS);
  const sessions = { coder: { agent: "gemini:flash" } };
  expect(names({ sessions, forRepository: { coder: "claude" } })).toEqual(["claude", "gemini:flash", "claude"]);
});

test.each(["codex:large", "gemini:--yolo"])("the choice %s is refused, with the agents that there are", (coder) => {
  userWithPrograms(["gemini"], KEYS);
  expect(() => cast({ forTask: { coder } })).toThrow(/no such agent.*one of gemini, sample/);
});
