import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { recordUsage } from "@/lib/commands/runner/record-usage";
import type { AgentRole } from "@/lib/domain/activity";
import { Fault } from "@/lib/domain/reasons";
import type { Placement } from "@/workers/agents/launch";
import { openSession, type Session } from "@/workers/agents/session";
import type { Tool } from "@/workers/agents/tools";
import { foldersOf } from "@/workers/runner/folders";
import { checkSandbox } from "@/workers/sandbox/check";
import type { Project } from "@/workers/steps/project";
import { implied } from "@/workers/steps/step";
import { layAttachments } from "./attachments";
import { agentFor } from "./cast";

/** How long an agent whose work is in may go on talking, so that its session is saved whole. */
const GOODBYE_MS = 5000;

export interface Conversation extends Pick<Placement, "folder" | "access"> {
  role: AgentRole;
  tools: Tool[];
  prompt: string;
  /** Whether the agent has done its part, if that does not end the step. */
  isDone?(): boolean;
  /** The next prompt after a turn that left the work unfinished, or null to leave it there. */
  followUp(turns: number): Promise<string | null> | string | null;
}

/** Talks to the role's agent until its work is in. The planner and the coder resume; a reviewer is always new. */
export function converse(project: Project, conversation: Conversation): Promise<void> {
  const { step } = project;
  const { role, isDone = () => false } = conversation;
  return step.runner.agentTurns.runExclusive(async () => {
    const session = await open(project, conversation);
    const { id, model } = implied(step.task.sessions[role], "session");
    const began = Date.now();
    const goodbye = step.until(isDone).then(() => delay(GOODBYE_MS, null, { signal: step.signal }));
    const over = goodbye.catch(() => {});
    const finished = (): boolean => step.isOver || isDone();
    try {
      let prompt: string | null = conversation.prompt;
      for (let turns = 1; prompt !== null && !finished(); turns++) {
        step.log.add(role, { kind: "prompt", text: prompt });
        await Promise.race([session.prompt(prompt), over]);
        step.signal.throwIfAborted();
        prompt = finished() ? null : await conversation.followUp(turns);
      }
    } catch (error) {
      if (!finished()) throw error;
    } finally {
      await session.close();
      await recordUsage(step.task.id, id, { role, model, ms: Date.now() - began, ...session.used });
    }
  });
}

async function open(project: Project, { role, folder, access, tools }: Conversation): Promise<Session> {
  const { step } = project;
  const { sandbox } = step.runner;
  await checkSandbox(sandbox);
  const agent = agentFor(project, role);
  const last = step.task.sessions[role];
  const earlier = role !== "reviewer" && last?.agent === agent.name ? last : undefined;
  const id = earlier?.id ?? `${role}-${randomUUID()}`;
  const session = await openSession({
    agent,
    sandbox,
    folder,
    // A picture could show the coder's summary, so the reviewer gets people's words alone.
    access: { ...access, read: role === "reviewer" ? [] : await layAttachments(step.task) },
    tools,
    home: join(foldersOf(step.task.id).homes, id),
    resume: earlier?.agentSessionId,
    onActivity: (activity) => step.log.add(role, activity),
    signal: step.signal,
  });
  try {
    if (role === "coder" && earlier && !session.resumed) throw sessionLost(agent.name);
    const record = {
      id,
      agentSessionId: session.id,
      agent: agent.name,
      model: session.model,
      scripted: agent.scripted,
    };
    await step.report({ type: "open-session", role, session: record, sandboxed: sandbox.mode === "required" });
    return session;
  } catch (error) {
    await session.close();
    throw error;
  }
}

function sessionLost(agent: string): Fault {
  return new Fault(
    "agent.session_lost",
    `The agent "${agent}" could not resume the coder's session; Retry briefs a new session, and the workspace stays as it is.`,
  );
}
