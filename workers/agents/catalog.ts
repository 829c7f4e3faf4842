import { basename, join } from "node:path";
import which from "which";
import { packageRoot, programPath } from "@/lib/config/package-root";
import type { AgentConfig, RunnerConfig } from "@/lib/config/runner";
import { credentialsIn } from "./credentials";
import { presetOf } from "./presets";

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

/** The credential values that the agent is given, for redaction. */
export function secretsOf(agent: Agent): string[] {
  return [...new Set([...credentialsIn(agent.config.env), ...presetOf(agent).secrets(agent)])];
}

function foundAgents(): Record<string, AgentConfig> {
  const script = join(packageRoot, "examples", "scripted-agent", "sample.json");
  const args = [scriptedProgram, script];
  // It uses no TLS, and Node takes longer to read a certificate store than this agent takes to start.
  const env = { NODE_EXTRA_CA_CERTS: "" };
  return {
    ...(which.sync("opencode", { nothrow: true }) && {
      opencode: { preset: "opencode", env: {}, allowRead: [], allowHosts: [] },
    }),
    sample: { command: process.execPath, args, env, allowRead: args, allowHosts: [] },
  };
}
