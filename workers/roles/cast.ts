import type { AgentRole } from "@/lib/domain/activity";
import { Fault } from "@/lib/domain/reasons";
import { type Agent, availableAgents } from "@/workers/agents/catalog";
import type { Project } from "@/workers/steps/project";

/** Unless the settings say otherwise: the first agent that is set up, and for the review a second one if there is one. */
export function agentFor(project: Project, role: AgentRole): Agent {
  const { runner, task } = project.step;
  const agents = availableAgents(runner.config);
  const name =
    (role === "coder" ? task.sessions.coder?.agent : undefined) ?? task.agents[role] ?? project.settings.agents[role];
  if (name) return agentNamed(project, name, role);
  const configured = agents.filter((agent) => Object.hasOwn(runner.config.agents, agent.name));
  const candidates = configured.length > 0 ? configured : agents.filter((agent) => !agent.scripted);
  const coder = role === "reviewer" ? agentFor(project, "coder") : undefined;
  const chosen = candidates.find((agent) => agent.name !== coder?.name) ?? coder;
  if (chosen) return chosen;
  throw new Fault(
    "setup.agent",
    "No coding agent was found; install OpenCode (npm install -g opencode-ai) or name an agent in runner.json, then retry.",
  );
}

export function agentNamed({ step }: Project, name: string, role: string): Agent {
  const named = availableAgents(step.runner.config).find((agent) => agent.name === name);
  if (named) return named;
  throw new Fault(
    "setup.agent",
    `The ${role} is "${name}", and the runner has no such agent; add it to runner.json or choose another.`,
  );
}
