import type { ReactNode } from "react";
import type { SessionUsage } from "@/lib/domain/task/usage";
import { duration } from "./amounts";

const UNKNOWN = "not reported";

export function UsageByRole({ usage }: { usage: SessionUsage[] }): ReactNode {
  if (usage.length === 0) return null;
  const roles = [...new Set(usage.map(({ role }) => role))];
  return (
    <div className="panel">
      <table
        aria-label="Time, tokens and cost"
        className="w-full text-right tabular-nums max-sm:text-xs [&_:is(th,td)]:px-2 [&_:is(th,td)]:py-1.5 sm:[&_:is(th,td)]:px-4 [&_th:first-child]:text-left"
      >
        <thead className="text-xs text-muted">
          <tr>
            {["Role", "Time", "Turns", "Tokens", "Cost"].map((heading) => (
              <th key={heading} className="font-semibold">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {roles.map((role) => (
            <Row key={role} name={role} sessions={usage.filter((session) => session.role === role)} />
          ))}
          {roles.length > 1 && <Row name="total" sessions={usage} />}
        </tbody>
      </table>
    </div>
  );
}

function Row({ name, sessions }: { name: string; sessions: SessionUsage[] }): ReactNode {
  const sum = (key: "ms" | "turns" | "tokens"): number => sessions.reduce((total, session) => total + session[key], 0);
  const costs = new Map<string, number>();
  for (const { cost } of sessions) if (cost) costs.set(cost.currency, (costs.get(cost.currency) ?? 0) + cost.amount);
  // The currency is the agent's word, which Intl might refuse.
  const money = [...costs].map(([currency, amount]) => `${amount.toFixed(amount < 0.1 ? 4 : 2)} ${currency}`);
  const reported = (key: "tokens" | "cost", amount: string): ReactNode => {
    if (!sessions.some((session) => session[key])) return <span className="text-muted">{UNKNOWN}</span>;
    return sessions.every((session) => session[key]) ? amount : `at least ${amount}`;
  };
  return (
    <tr className="border-t">
      <th scope="row" className="font-medium capitalize">
        {name}
      </th>
      <td>{duration(sum("ms"))}</td>
      <td>{sum("turns")}</td>
      <td>{reported("tokens", sum("tokens").toLocaleString("en"))}</td>
      <td>{reported("cost", money.join(" + "))}</td>
    </tr>
  );
}
