import { setTimeout as delay } from "node:timers/promises";
import { z } from "zod";
import type { Reason } from "@/lib/domain/reasons";
import { redactAll } from "@/lib/domain/secrets/redact";
import { fenced, jsonText } from "@/lib/domain/text";
import { type Tool, type ToolAnswer, tool } from "@/workers/agents/tools";
import { faultOf } from "@/workers/runner/faults";
import type { Step } from "@/workers/steps/step";
import { END_TURN, refused } from "./answers";

/** Under the time limit that MCP clients put on one call. */
const PATIENCE_MS = 25_000;

const RUNNING: ToolAnswer = { status: "running", reasons: [], next: "Call wait_for_result." };

/** A session's one tool call that builds, and so may outlast the agent's patience or its turn. */
export class Errand {
  /** Each different result so far, without its output, in which the timings always differ. */
  readonly results = new Set<string>();
  private undelivered: Promise<ToolAnswer> | null = null;
  private busy = false;

  constructor(private readonly step: Step) {}

  readonly waitTool: Tool = tool("wait_for_result", "Waits for the call that answered `running`.", z.object({}), () =>
    this.wait(),
  );

  async start(work: () => Promise<ToolAnswer>): Promise<ToolAnswer> {
    if (this.step.isOver) return refused([{ code: "agent.finished", message: `Your work is in. ${END_TURN}` }]);
    if (this.busy) return refused([{ code: "agent.busy", message: "A build is running; call wait_for_result first." }]);
    this.busy = true;
    this.undelivered = this.step.clock
      .pauseFor(work)
      .catch((error: unknown) => this.explain(error))
      .then((answer) => {
        this.results.add(JSON.stringify({ ...answer, output: null }));
        return redactAll(answer, this.step.secrets);
      })
      .finally(() => {
        this.busy = false;
      });
    return this.wait();
  }

  /** The answer that the agent did not wait for, if there is one, as a prompt. */
  async leftOver(): Promise<string | null> {
    const answer = await this.undelivered;
    this.undelivered = null;
    return answer && `Your last call has answered:\n${fenced(jsonText(answer))}`;
  }

  private async wait(): Promise<ToolAnswer> {
    if (!this.undelivered) return refused([{ code: "agent.idle", message: "No call is running." }]);
    const answer = await Promise.race([this.undelivered, delay(PATIENCE_MS, RUNNING, { ref: false })]);
    if (answer !== RUNNING) this.undelivered = null;
    return answer;
  }

  private async explain(error: unknown): Promise<ToolAnswer> {
    const { code, message } = faultOf(error);
    if (isAgentsToMend({ code, message })) return refused([{ code, message }]);
    await this.step.fail(error).catch(() => {});
    return refused([{ code, message }], { next: `The task has stopped. ${END_TURN}` });
  }
}

/** The agent can mend what is in its own files. Anything else needs a person, and stops the task. */
export function isAgentsToMend({ code }: Reason): boolean {
  return /^(scope|limit)\./.test(code);
}
