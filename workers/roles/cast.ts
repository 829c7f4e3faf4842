import type { AgentRole } from "@/lib/domain/activity";
import { chosenAgent } from "@/lib/domain/agent-choice";
import { Fault } from "@/lib/domain/reasons";
import { type Agent, availableAgents, findAgent } from "@/workers/agents/catalog";
import { isReady } from "@/workers/agents/check";
import type { Project } from "@/workers/steps/project";

/** Unless the settings say otherwise: the first agent that is set up, and for the review a second one if there is one. */
export function agentFor(project: Project, role: AgentRole): Agent {
  const { runner, task } = project.step;
  const name =
    (role === "coder" ? task.sessions.coder?.agent : undefined) ?? task.agents[role] ?? project.settings.agents[role];
  if (name) return agentNamed(project, name, role);
  const agents = availableAgents(runner.config);
  const configured = agents.filter((agent) => Object.hasOwn(runner.config.agents, agent.name));
  const found = agents.filter((agent) => !agent.scripted);
  const coder = role === "reviewer" ? agentFor(project, "coder") : undefined;
  const other = (agent: Agent): boolean => !coder || agent !== chosenAgent(agents, coder.name);
  // An agent in runner.json was asked for, so its fault is shown. One that is merely on PATH is passed over.
  const chosen = configured.length > 0 ? configured.find(other) : found.find((agent) => other(agent) && isReady(agent));
  // The last one is not ready, and starting it says why.
  const fallback = chosen ?? coder ?? found[0];
  if (fallback) return fallback;
  throw new Fault(
    "setup.agent",
    "No coding agent was found; install Claude Code, Codex, Gemini CLI or OpenCode (npm install -g opencode-ai), or name an agent in runner.json, then retry.",
  );
}

export function agentNamed({ step }: Project, name: string, role: string): Agent {
  const named = findAgent(step.runner.config, name);
  if (named) return named;
  const names = availableAgents(step.runner.config).map((agent) => agent.name);
  throw new Fault(
    "setup.agent",
    `The ${role} is "${name}", and the runner has no such agent; add it to runner.json or choose one of ${names.join(", ")}.`,
  );
}
