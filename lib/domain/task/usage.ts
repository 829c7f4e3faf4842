import type { AgentRole } from "../activity";

/** What an agent program says that it has used. Some report no tokens, and subscriptions report no cost. */
export interface Usage {
  ms: number;
  turns: number;
  tokens: number;
  /** The program's own running total for the session. */
  cost: { amount: number; currency: string } | null;
}

export interface SessionUsage extends Usage {
  role: AgentRole;
  model: string | null;
}

/** A running total that went down has started again, as it does when some programs resume a session. */
export function addUsage(before: SessionUsage | undefined, more: SessionUsage): SessionUsage {
  if (!before) return more;
  const earlier = before.cost?.amount ?? 0;
  const cost =
    more.cost && more.cost.amount < earlier ? { ...more.cost, amount: earlier + more.cost.amount } : more.cost;
  const sums = { ms: before.ms + more.ms, turns: before.turns + more.turns, tokens: before.tokens + more.tokens };
  return { ...more, ...sums, cost: cost ?? before.cost };
}
