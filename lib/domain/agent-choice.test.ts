import fc from "fast-check";
import { expect, test } from "vitest";
import { agentChoiceSchema, chosenAgent, splitChoice } from "./agent-choice";

test.each([
  ["claude", "claude", null],
  ["claude:opus[1m]", "claude", "opus[1m]"],
  ["opencode:ollama/qwen3:8b", "opencode", "ollama/qwen3:8b"],
])("%s names the agent %s and the model %s", (choice, agent, model) => {
  expect(splitChoice(agentChoiceSchema.parse(` ${choice}\n`))).toEqual({ agent, model });
});

test.each(["claude:", ":opus", "gemini:--yolo", "codex:a b", 'codex:a"\nb', "opencode:a/{file:~/key}", "claude:$(id)"])(
  "%j is refused, with an example",
  (choice) => expect(() => agentChoiceSchema.parse(choice)).toThrow("such as claude:opus"),
);

test("no model that is accepted holds anything that could be interpreted", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab1-/:{}$\"' \n\\="), maxLength: 4 });
  const staysText = (name) => void expect(splitChoice(`a:${name}`)?.model ?? "a").not.toMatch(/^-|[\s"'{}$\\=]/);
  fc.assert(fc.property(text, staysText), { seed: 1, numRuns: 1000 });
});

test("an agent's whole name wins over reading a model into it", () => {
  const agents = [{ name: "claude" }, { name: "claude:fast" }];
  const found = ["claude:fast", "claude:opus", "codex:fast"].map((choice) => chosenAgent(agents, choice)?.name);
  expect(found).toEqual(["claude:fast", "claude", undefined]);
});
