import { ChartBar } from "lucide-react";
import type { Metadata } from "next";
import type { ComponentProps, ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { Empty } from "@/app/_ui/empty";
import { PageHeading } from "@/app/_ui/page-heading";
import { count } from "@/lib/domain/text";
import {
  firstPassRates,
  gateTimes,
  overturnRates,
  type Rate,
  type Spend,
  spending,
} from "@/lib/queries/insights/measures";
import { recentStories, WINDOW } from "@/lib/queries/insights/stories";
import { Chart } from "./chart";
import { Measure } from "./measure";

export const metadata: Metadata = { title: "Insights" };

export default async function InsightsPage(): Promise<ReactNode> {
  await requirePerson("/insights");
  const stories = await recentStories();
  if (stories.length === 0) {
    return (
      <>
        <PageHeading title="Insights" />
        <Empty icon={ChartBar} title="Nothing to measure yet">
          The figures come from tasks that were requested in the last {WINDOW.days} days.
        </Empty>
      </>
    );
  }
  const times = gateTimes(stories);
  return (
    <>
      <PageHeading title="Insights">
        From the {stories.length === WINDOW.tasks && "newest "}
        {count(stories.length, "task")} requested in the last {WINDOW.days} days.
      </PageHeading>
      <div className="grid gap-4 lg:grid-cols-2">
        <Measure
          title="Time at each gate"
          definition="From a task reaching a person to its moving on, nights included. Waits that are still open are left out. The bars show the median."
          columns={["Gate", "Waits", "Median", "Longest"]}
          rows={times.map(({ name, waits, medianMs, longestMs }) => [name, waits, span(medianMs), span(longestMs)])}
        >
          <Chart data={times.map(({ name, medianMs }) => ({ name, value: medianMs, label: span(medianMs) }))} />
        </Measure>
        <Cost spends={spending(stories)} />
        <Rates
          title="First-pass rate"
          definition="Of the ended tasks that a coder worked on, the share completed with no rework after a review and no request for changes at acceptance. Aborted and superseded tasks count against it."
          columns={["Coding model", "First pass", "Ended", "Rate"]}
          rates={firstPassRates(stories)}
        />
        <Rates
          title="Verdicts overturned"
          definition="Of the verdicts that a person responded to, the share where someone disputed a finding or requested changes to work that the reviewer had let through. Accepting, or agreeing with a finding, upholds it."
          columns={["Reviewing model", "Overturned", "Responded to", "Rate"]}
          rates={overturnRates(stories)}
        />
      </div>
    </>
  );
}

function Rates({
  rates,
  ...props
}: { rates: Rate[] } & Omit<ComponentProps<typeof Measure>, "rows" | "children">): ReactNode {
  const percent = ({ hits, total }: Rate): string => `${Math.round((100 * hits) / total)}%`;
  return (
    <Measure {...props} rows={rates.map((rate) => [rate.name, rate.hits, rate.total, percent(rate)])}>
      <Chart
        most={1}
        data={rates.map((rate) => ({ name: rate.name, value: rate.hits / rate.total, label: percent(rate) }))}
      />
    </Measure>
  );
}

function Cost({ spends }: { spends: Spend[] }): ReactNode {
  const priced = spends.flatMap(({ name, cost }) =>
    cost ? [{ name, value: cost.amount, label: money(cost), currency: cost.currency }] : [],
  );
  return (
    <Measure
      title="Cost"
      definition="The total that the agent programs themselves reported, by model and role. A subscription reports none, which does not mean that it was free."
      columns={["Model and role", "Sessions", "Tokens", "Cost"]}
      rows={spends.map(({ name, sessions, tokens, cost }) => [
        name,
        sessions,
        tokens || "–",
        cost ? money(cost) : "Not reported",
      ])}
    >
      {[...new Set(priced.map(({ currency }) => currency))].map((currency) => (
        <Chart key={currency} data={priced.filter((spend) => spend.currency === currency)} />
      ))}
    </Measure>
  );
}

function money({ amount, currency }: NonNullable<Spend["cost"]>): string {
  return `${amount.toFixed(2)} ${currency}`;
}

function span(ms: number): string {
  const units = [
    ["d", 86_400_000],
    ["h", 3_600_000],
    ["min", 60_000],
  ] as const;
  const [unit, length] = units.find(([, size]) => ms >= size) ?? ["s", 1000];
  return `${Number((ms / length).toFixed(1))} ${unit}`;
}
