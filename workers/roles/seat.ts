import { randomUUID } from "node:crypto";
import type { AgentRole } from "@/lib/domain/activity";
import { Fault } from "@/lib/domain/reasons";
import type { Session as SessionRecord } from "@/lib/domain/task/task";
import type { Agent } from "@/workers/agents/catalog";
import type { Project } from "@/workers/steps/project";
import { agentFor } from "./cast";

/** Who is talked to: one of our sessions, which an agent's own session fills. */
export interface Seat {
  role: AgentRole;
  id: string;
  agent: Agent;
  /** The agent's ID of the session to go on with. */
  resume?: string;
  /** `lost`: the agent can resume sessions, and did not have this one. */
  onOpen(record: SessionRecord, opening: { resumed: boolean; lost: boolean }): Promise<void>;
}

/** The planner and the coder go on in their sessions. Every review and every check gets a new one. */
export function seatFor(project: Project, role: AgentRole): Seat {
  const { step } = project;
  const agent = agentFor(project, role);
  const last = step.task.sessions[role];
  const earlier = (role === "planner" || role === "coder") && last?.agent === agent.name ? last : undefined;
  return {
    role,
    agent,
    id: earlier?.id ?? `${role}-${randomUUID()}`,
    resume: earlier?.agentSessionId,
    async onOpen(session, { lost }): Promise<void> {
      // Some agents save a session only with its first prompt, and one that had none has lost nothing.
      if (lost && role === "coder" && step.task.usage[session.id]?.turns) {
        const message = `The agent "${agent.name}" no longer has the coder's session; rotate to a new one, which keeps the workspace.`;
        throw new Fault("agent.session_lost", message);
      }
      await step.report({ type: "open-session", role, session, sandboxed: step.runner.sandbox.mode === "required" });
    },
  };
}
