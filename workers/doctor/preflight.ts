import { requireLogin } from "@/workers/agents/check";
import { agentFor } from "@/workers/roles/cast";
import type { Project } from "@/workers/steps/project";

/** So that nobody approves a proposal and a contract, only to learn that the coder cannot sign in. */
export function preflight(project: Project): void {
  const hasSupervisor = project.step.task.agents.supervisor ?? project.settings.agents.supervisor;
  const roles = ["planner", "coder", "reviewer", ...(hasSupervisor ? (["supervisor"] as const) : [])] as const;
  for (const role of roles) requireLogin(agentFor(project, role));
}
