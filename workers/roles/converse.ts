import { join } from "node:path";

import type { Activity } from "@/lib/domain/activity";
import { redact } from "@/lib/domain/secrets/redact";
import { secretsOf } from "@/workers/agents/catalog";
import type { Placement } from "@/workers/agents/launch";
import { openSession, type Session } from "@/workers/agents/session";
import type { Tool } from "@/workers/agents/tools";
import { foldersOf } from "@/workers/runner/folders";
import { checkSandbox } from "@/workers/sandbox/check";
import type { Project } from "@/workers/steps/project";
import { layAttachments } from "./attachments";
import { Meter } from "./meter";
import type { Seat } from "./seat";
import { takeTurn } from "./turn";

export interface Conversation extends Pick<Placement, "folder" | "access"> {
  seat: Seat;
  tools: Tool[];
  /** The first prompt, asked for once the session is open. */
  prompt(): string;
  /** Whether the agent has done its part, if that does not end the step. */
  isDone?(): boolean;
  /** The next prompt after a turn that left the work unfinished, or null to leave it there. */
  followUp(turns: number): Promise<string | null> | string | null;
  /** Called every moment or so during a turn. True interrupts it. */
  watch?(): Promise<boolean>;
  onActivity?(activity: Activity): void;
}

/** Talks to an agent until its work is in. Afterwards none of its processes is left. */
export async function converse(project: Project, conversation: Conversation): Promise<void> {
  // The supervisor speaks while its coder holds a turn, and would wait for ever if all were taken.
  if (conversation.seat.role === "supervisor") return talk(project, conversation);
  const { step } = project;
  const { agentTurns } = step.runner;
  if (agentTurns.allTaken) await step.waitsFor("Waiting until another task's agent has finished.");
  const inTurn = (): Promise<void> => step.waitsFor(null).then(() => talk(project, conversation));
  return agentTurns.take(step.signal, inTurn, step.task.priority);
}

async function talk(project: Project, conversation: Conversation): Promise<void> {
  const { step } = project;
  const { seat, isDone = () => false, watch } = conversation;
  const session = await open(project, conversation);
  const meter = new Meter(project, session, seat);
  const finished = (): boolean => step.isOver || isDone();

  try {
    let prompt: string | null = conversation.prompt();
    for (let turns = 1; prompt !== null && !finished(); turns++) {
      await meter.beginTurn();
      step.log.add(seat.role, { kind: "prompt", text: prompt });
      await takeTurn(project, { seat, session, meter, watch, finished }, await redact(prompt, step.secrets));
      step.signal.throwIfAborted();
      prompt = finished() ? null : await conversation.followUp(turns);
    }
  } catch (error) {
    if (!finished()) throw error;
  } finally {
    await session.close();
    await meter.book(0);
  }
}

async function open({ step }: Project, { seat, folder, access, tools, onActivity }: Conversation): Promise<Session> {
  const { role, id, agent, resume } = seat;
  const { sandbox } = step.runner;
  await checkSandbox(sandbox);
  // A login may have been renewed while the step waited for its turn.
  step.secrets = [...new Set([...step.secrets, ...secretsOf(agent)])];
  const session = await openSession({
    agent,
    sandbox,
    folder,
    // A picture could show the coder's summary, so the reviewer gets people's words alone.
    access: { ...access, read: role === "reviewer" ? [] : await layAttachments(step) },
    tools,
    home: join(foldersOf(step.task.id).homes, id),
    resume,
    onActivity: (activity) => {
      step.log.add(role, activity);
      onActivity?.(activity);
    },
    signal: step.signal,
  });
  const { resumed, resumable, model } = session;
  const record = { id, agentSessionId: session.id, agent: agent.name, model, scripted: agent.scripted };
  try {
    await seat.onOpen(record, { resumed, lost: resume !== undefined && resumable && !resumed });
    return session;
  } catch (error) {
    await session.close();
    throw error;
  }
}
