import type { AgentRole } from "../activity";

/** What an agent program says that it has used. Some report no tokens, and subscriptions report no cost. */
export interface Usage {
  ms: number;
  turns: number;
  tokens: number;
  /** The program's own running total for the session. */
  cost: { amount: number; currency: string } | null;
  /** How full the session's context is, in tokens. */
  context?: { used: number; size: number };
}

export interface SessionUsage extends Usage {
  role: AgentRole;
  model: string | null;
  /** The program's running total when it last gave one. */
  reportedCost?: number;
}

/** A running total that went down has started again, as it does when some programs resume a session. */
export function addUsage(before: SessionUsage | undefined, more: SessionUsage): SessionUsage {
  const [last, now] = [before?.reportedCost ?? 0, more.cost?.amount ?? 0];
  const amount = (before?.cost?.amount ?? 0) + (now < last ? now : now - last);
  return {
    ...more,
    ms: (before?.ms ?? 0) + more.ms,
    turns: (before?.turns ?? 0) + more.turns,
    tokens: (before?.tokens ?? 0) + more.tokens,
    cost: more.cost ? { ...more.cost, amount } : (before?.cost ?? null),
    reportedCost: more.cost ? now : last,
    context: more.context ?? before?.context,
  };
}
