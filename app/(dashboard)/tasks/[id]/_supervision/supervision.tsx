import type { ReactNode } from "react";
import { Ago } from "@/app/_ui/ago";
import { Badge } from "@/app/_ui/badge";
import { Fold } from "@/app/_ui/fold";
import { Fact } from "@/app/_ui/mark";
import { Output } from "@/app/_ui/output";
import { Section } from "@/app/_ui/prose";
import type { Amounts } from "@/lib/domain/supervision/budget";
import type { Check } from "@/lib/domain/supervision/check";
import type { Task } from "@/lib/domain/task/task";
import { budgetOf } from "@/lib/queries/budget";
import { Gauge } from "./gauge";

const AMOUNTS: Record<keyof Amounts, string> = { minutes: "Minutes", turns: "Turns", tokens: "Tokens", cost: "Cost" };
const DECISIONS = {
  continue: { tone: "neutral", words: "Continue" },
  failed: { tone: "bad", words: "Failed" },
  accepted: { tone: "good", words: "Accepted" },
} as const;

export async function Supervision({ task }: { task: Task }): Promise<ReactNode> {
  const budget = await budgetOf(task);
  const scopes = { "This task's budget": budget.task, [`Today in ${task.repository.name} (UTC)`]: budget.day };
  return (
    <div className="space-y-4">
      <div className="panel grid gap-6 p-4 lg:grid-cols-2">
        {Object.entries(scopes).map(([title, { spent, limit }]) => (
          <Section key={title} title={title}>
            <div className="grid grid-cols-2 gap-x-6 gap-y-3">
              {(Object.keys(AMOUNTS) as (keyof Amounts)[]).map((name) => (
                <Gauge key={name} label={AMOUNTS[name]} used={spent[name]} limit={limit[name]} />
              ))}
            </div>
          </Section>
        ))}
      </div>
      {task.checks.length === 0 ? (
        <p className="text-muted">
          No check yet. The supervisor looks at the coder's files and builds at intervals, and whenever a turn ends
          unfinished.
        </p>
      ) : (
        <ol aria-label="Checks, the newest first" className="panel divide-y">
          {task.checks.toReversed().map((check) => (
            <CheckRow key={check.at} check={check} />
          ))}
        </ol>
      )}
    </div>
  );
}

function CheckRow({ check }: { check: Check }): ReactNode {
  const { at, done, notDone, decision, failure, nextAction, correction } = check;
  return (
    <li className="space-y-3 p-4">
      <p className="flex flex-wrap items-center gap-2">
        <Badge tone={DECISIONS[decision].tone}>{DECISIONS[decision].words}</Badge>
        <span className="font-medium">{failure?.message ?? nextAction}</span>
        <span className="text-muted">
          <Ago at={at} />
        </span>
      </p>
      <div className="grid gap-3 sm:grid-cols-2">
        <Statements title="Done" tone="good" items={done} />
        <Statements title="Not done" tone="neutral" items={notDone} />
      </div>
      {correction && (
        <Fold summary="The correction that was sent">
          <Output text={correction} />
        </Fold>
      )}
    </li>
  );
}

function Statements({ title, tone, items }: { title: string; tone: "good" | "neutral"; items: string[] }): ReactNode {
  return (
    <Section title={title}>
      {items.length === 0 && <p className="text-muted">Nothing.</p>}
      <ul className="space-y-1">
        {[...new Set(items)].map((item) => (
          <Fact key={item} tone={tone}>
            {item}
          </Fact>
        ))}
      </ul>
    </Section>
  );
}
