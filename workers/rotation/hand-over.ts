import { Fault } from "@/lib/domain/reasons";
import { type Handoff, handoffOf, handoffSchema, restates, wrongFields } from "@/lib/domain/rotation/handoff";
import type { Progress, Rotation } from "@/lib/domain/rotation/rotation";
import { fenced, jsonText } from "@/lib/domain/text";
import { evidenceText } from "@/lib/store/evidence";
import type { Agent } from "@/workers/agents/catalog";
import { type ToolAnswer, tool } from "@/workers/agents/tools";
import type { Ground } from "@/workers/proof/ground";
import { ok, refused } from "@/workers/roles/answers";
import { converse } from "@/workers/roles/converse";
import { handoffPrompt } from "@/workers/roles/prompts";
import { implied } from "@/workers/steps/step";
import { frozenWorkspace } from "./checkpoint";

const TURNS = 3;
const REPLY = "Now reply with the task's ID, the checkpoint in your own words, and what you may not do.";

/** Steps 4 to 6: creates the one successor, which cannot write, sends it the handoff, and verifies what it says back. */
export async function handOver(ground: Ground, agent: Agent): Promise<void> {
  const { step } = ground;
  const now = (): Rotation => implied(step.task.rotation, "rotation");
  const advance = (progress: Progress): Promise<void> => step.report({ type: "advance-rotation", progress });
  const checkpoint = implied(await evidenceText(step.task, "checkpoint.md"), "checkpoint");
  const whole = (): string => handoffPrompt(checkpoint, handoffOf(now()));
  let answered = false;
  let reply = "";

  async function acknowledge(given: Handoff): Promise<ToolAnswer> {
    const wrong = wrongFields(handoffOf(now()), given);
    await advance({ step: 5, wrong });
    reply = "";
    answered = true;
    return wrong.length === 0 ? ok(REPLY) : refused([{ code: "agent.handoff", message: resend(now()) }]);
  }

  async function followUp(turns: number): Promise<string | null> {
    const verified = now().wrong?.length === 0 && restates(reply, step.task, handoffOf(now()));
    if (verified) await advance({ step: 6, readBack: reply.trim().slice(0, 5000) });
    return verified || turns >= TURNS ? null : answered ? resend(now()) : whole();
  }

  await converse(ground, {
    seat: {
      role: "coder",
      id: `coder-${now().id}`,
      agent,
      resume: now().successor?.agentSessionId,
      async onOpen(successor, { resumed }): Promise<void> {
        answered = resumed && now().wrong !== null;
        if (now().step < 4) await advance({ step: 4, successor });
        // An agent that kept nothing of the session has acknowledged nothing.
        await advance({ step: 5, successor, ...(!answered && { wrong: null }) });
      },
    },
    ...(await frozenWorkspace(ground, implied(now().tree, "checkpoint"))),
    tools: [
      tool("acknowledge_handoff", "Confirms the handoff, by saying its fields back.", handoffSchema, acknowledge),
    ],
    prompt: () => (answered ? resend(now()) : whole()),
    onActivity: ({ kind, text }) => {
      if (kind === "message") reply += text;
    },
    followUp,
  });
  if (now().step >= 6) return;
  const wrong = now().wrong ?? ["the handoff"];
  const fault = wrong.length > 0 ? `did not say back ${wrong.join(", ")}` : "did not restate the checkpoint";
  throw new Fault(
    "agent.handoff",
    `The successor ${fault}, so the coder is unchanged; recover the rotation, or start one with another agent.`,
  );
}

function resend(rotation: Rotation): string {
  const fields = Object.entries(handoffOf(rotation)).filter(([field]) => rotation.wrong?.includes(field));
  if (fields.length === 0) return REPLY;
  return `Call acknowledge_handoff again, with these fields put right:\n${fenced(jsonText(Object.fromEntries(fields)), "json")}`;
}
