import { z } from "zod";
import type { Reason } from "../reasons";
import type { Task } from "../task/task";
import type { SessionUsage } from "../task/usage";

/** Time and turns are ours to measure, so they bite also where a subscription reports no tokens and no cost. */
export type Amounts = Record<"minutes" | "turns" | "tokens" | "cost", number>;

function amountsSchema(defaults: Amounts): z.ZodType<Amounts, Partial<Amounts> | undefined> {
  const amount = (name: keyof Amounts): z.ZodDefault<z.ZodNumber> => z.number().positive().default(defaults[name]);
  const shape = { minutes: amount("minutes"), turns: amount("turns"), tokens: amount("tokens"), cost: amount("cost") };
  return z.strictObject(shape).default(defaults);
}

/** `day` is for all of a repository's tasks, by the date in UTC. */
export const budgetSchema = z.strictObject({
  task: amountsSchema({ minutes: 120, turns: 60, tokens: 30_000_000, cost: 25 }),
  day: amountsSchema({ minutes: 1440, turns: 1000, tokens: 300_000_000, cost: 200 }),
});
export type Budget = z.infer<typeof budgetSchema>;

export function spentOn(sessions: readonly SessionUsage[]): Amounts {
  const sum = (amountOf: (usage: SessionUsage) => number): number =>
    sessions.reduce((all, one) => all + amountOf(one), 0);
  return {
    minutes: sum(({ ms }) => ms) / 60_000,
    turns: sum(({ turns }) => turns),
    tokens: sum(({ tokens }) => tokens),
    cost: sum(({ cost }) => cost?.amount ?? 0),
  };
}

export function dayOf(at: string): string {
  return at.slice(0, 10);
}

const UNITS: Record<keyof Amounts, string> = {
  minutes: "minutes of agents' time",
  turns: "turns",
  tokens: "tokens",
  cost: "in model costs",
};

export function overBudget(task: Task, today: Amounts, budget: Budget, at: string): Reason | null {
  const names = Object.keys(UNITS) as (keyof Amounts)[];
  const spent = spentOn(Object.values(task.usage));
  const own = names.find((name) => spent[name] > budget.task[name] * task.budgets);
  if (own) {
    const limit = (budget.task[own] * task.budgets).toLocaleString("en");
    return {
      code: `budget.${own}`,
      message: `The task has used its ${limit} ${UNITS[own]}; going on gives it one more budget.`,
    };
  }
  const daily = task.exemptOn === dayOf(at) ? undefined : names.find((name) => today[name] > budget.day[name]);
  if (!daily) return null;
  const limit = budget.day[daily].toLocaleString("en");
  return {
    code: `budget.day_${daily}`,
    message: `Today's tasks in ${task.repository.name} have used their ${limit} ${UNITS[daily]}; going on today exempts this one task.`,
  };
}

/** A person who goes on after a spent budget has decided to spend more. */
export function toppedUp({ stop, budgets, stateSince }: Task): Partial<Task> {
  if (stop?.code.startsWith("budget.day_")) return { exemptOn: dayOf(stateSince) };
  return stop?.code.startsWith("budget.") ? { budgets: budgets + 1 } : {};
}
