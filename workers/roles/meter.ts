import { recordUsage } from "@/lib/commands/runner/record-usage";
import { Fault } from "@/lib/domain/reasons";
import { overBudget } from "@/lib/domain/supervision/budget";
import type { SessionUsage } from "@/lib/domain/task/usage";
import type { Session } from "@/workers/agents/session";
import type { Project } from "@/workers/steps/project";

const LONGEST_UNBOOKED_MS = 30_000;

/** Books what a session uses as it goes, so that a crash loses little and a budget bites in the middle of a turn. */
export class Meter {
  private booked: Pick<SessionUsage, "ms" | "tokens" | "cost">;

  constructor(
    private readonly project: Project,
    private readonly session: Session,
    private readonly seat: { id: string; role: SessionUsage["role"] },
  ) {
    this.booked = { ms: project.step.clock.ms, tokens: 0, cost: null };
  }

  /** Throws when the budget does not cover another turn. */
  async beginTurn(): Promise<void> {
    const spent = await this.book(1);
    if (spent) throw spent;
  }

  /** Throws when the budget has run out. */
  async tick(): Promise<void> {
    const { step, settings } = this.project;
    const { tokens, cost } = this.session.used;
    const due = Math.min(LONGEST_UNBOOKED_MS, (settings.budget.task.minutes * 60_000) / 10);
    const unchanged = tokens === this.booked.tokens && cost === this.booked.cost;
    const spent = unchanged && step.clock.ms - this.booked.ms < due ? null : await this.book(0);
    if (spent) throw spent;
  }

  async book(turns: number): Promise<Fault | null> {
    const { step, settings } = this.project;
    const { tokens, cost, context } = this.session.used;
    const before = this.booked;
    this.booked = { ms: step.clock.ms, tokens, cost };
    const more = { ms: Math.round(this.booked.ms - before.ms), turns, tokens: tokens - before.tokens };
    const news = { cost: cost === before.cost ? null : cost, context, role: this.seat.role, model: this.session.model };
    const { task, today } = await recordUsage(step.task.id, this.seat.id, { ...more, ...news });
    const over = overBudget(task, today, settings.budget, new Date().toISOString());
    return over && new Fault(over.code, over.message);
  }
}
