import { z } from "zod";

/** Such as `opus[1m]` or `ollama/qwen3:8b`. Nothing that a command line or an agent's settings would interpret. */
const MODEL_NAME = /^[A-Za-z0-9][\w.:/@+[\]-]*$/;

/** An agent's name, or `agent:model`. */
export const agentChoiceSchema = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .refine(
    (choice) => splitChoice(choice) !== null,
    "expected an agent, or an agent and its model, such as claude:opus",
  );

/** Null if it is not well formed. */
export function splitChoice(choice: string): { agent: string; model: string | null } | null {
  const [agent = "", ...rest] = choice.split(":");
  const model = rest.length > 0 ? rest.join(":") : null;
  return agent !== "" && (model === null || MODEL_NAME.test(model)) ? { agent, model } : null;
}

/** The agent among these that a choice names. */
export function chosenAgent<Named extends { name: string }>(
  agents: readonly Named[],
  choice: string,
): Named | undefined {
  const named = (name: string | undefined): Named | undefined => agents.find((agent) => agent.name === name);
  return named(choice) ?? named(splitChoice(choice)?.agent);
}
