import type { SessionUpdate } from "@agentclientprotocol/sdk";
import { z } from "zod";
import type { Usage } from "@/lib/domain/task/usage";

export type Used = Pick<Usage, "tokens" | "cost" | "context">;

/** Agents send it, though the protocol has not settled on it. */
const withUsage = z.object({ usage: z.object({ totalTokens: z.number().nonnegative() }) });

/** Counts tokens while a turn runs, so that a budget can bite in it. Each model call reads the whole context. */
export class Tally {
  readonly used: Used = { tokens: 0, cost: null };
  private beforeTurn = 0;
  /** What was counted for the latest model call, while the agent may still revise it. */
  private revisable = 0;

  constructor(private readonly agentRevises: boolean) {}

  beginTurn(): void {
    this.beforeTurn = this.used.tokens;
    this.revisable = 0;
  }

  hear(update: SessionUpdate): void {
    // A tool's result goes to the next model call.
    if (update.sessionUpdate === "tool_call_update" && /completed|failed/.test(update.status ?? "")) this.revisable = 0;
    if (update.sessionUpdate !== "usage_update") return;
    if (update.used !== this.used.context?.used) {
      this.used.tokens += Math.max(0, update.used - this.revisable);
      if (this.agentRevises) this.revisable = update.used;
    }
    this.used.context = { used: update.used, size: update.size };
    this.used.cost = update.cost ?? this.used.cost;
  }

  /** An agent's own total may cover only its last call. */
  endTurn(response: unknown): void {
    const reported = withUsage.safeParse(response).data?.usage.totalTokens ?? 0;
    this.used.tokens = Math.max(this.used.tokens, this.beforeTurn + reported);
  }
}
