import { basename, join } from "node:path";
import which from "which";
import { packageRoot, programPath } from "@/lib/config/package-root";
import type { AgentConfig, RunnerConfig } from "@/lib/config/runner";
import { chosenAgent, splitChoice } from "@/lib/domain/agent-choice";
import { credentialsIn, unlessFault } from "./credentials";
import { presetOf, presets } from "./presets";

export interface Agent {
  name: string;
  model: string | null;
  /** It plays a script and no model is involved, which people must be told. */
  scripted: boolean;
  config: AgentConfig;
}

const scriptedProgram = programPath("scripted-agent");

/** The agents in runner.json come first, and win over a found one of the same name. */
export function availableAgents(config: RunnerConfig): Agent[] {
  const found = Object.entries(foundAgents()).filter(([name]) => !Object.hasOwn(config.agents, name));
  return [...Object.entries(config.agents), ...found].map(([name, agent]) => ({
    name,
    model: agent.model ?? null,
    scripted: "command" in agent && agent.args.some((arg) => basename(arg) === basename(scriptedProgram)),
    config: agent,
  }));
}

/** The agent that a name stands for. With `agent:model`, it is that agent on that model. */
export function findAgent(config: RunnerConfig, choice: string): Agent | undefined {
  const agent = chosenAgent(availableAgents(config), choice);
  if (!agent || agent.name === choice) return agent;
  return { ...agent, name: choice, model: splitChoice(choice)?.model ?? null };
}

/** The credential values that the agent may be given, for redaction. */
export function secretsOf(agent: Agent): string[] {
  const { access, otherSecrets } = presetOf(agent);
  const given = credentialsIn(unlessFault(() => access(agent)) ?? {});
  return [...new Set([...credentialsIn(agent.config.env), ...given, ...(otherSecrets?.(agent) ?? [])])];
}

/** One whose adapter is missing is listed too, so that choosing it says how to install that. */
function foundAgents(): Record<string, AgentConfig> {
  const script = join(packageRoot, "examples", "scripted-agent", "sample.json");
  const args = [scriptedProgram, script];
  // It uses no TLS, and Node takes longer to read a certificate store than this agent takes to start.
  const env = { NODE_EXTRA_CA_CERTS: "" };
  const found = Object.entries(presets)
    .filter(([, { command, adapts }]) => [command, adapts].some((name) => name && which.sync(name, { nothrow: true })))
    .map(([preset]) => [preset, { preset, env: {}, allowRead: [], allowHosts: [] }]);
  return {
    ...Object.fromEntries(found),
    sample: { command: process.execPath, args, env, allowRead: args, allowHosts: [] },
  };
}
