import type { ReactNode } from "react";
import { Markdown } from "@/app/_ui/markdown";
import { Section } from "@/app/_ui/prose";
import { listOf } from "@/lib/domain/text";
import type { TaskRecord } from "@/lib/queries/task-record";
import { Card } from "../card";
import { Loosened } from "../loosened";
import { Overlaps } from "../overlaps";
import { AutomatedEvidence } from "./automated-evidence";
import { Behaviour } from "./behaviour";
import { Regression } from "./regression";
import { RemainingRisk } from "./remaining-risk";
import { Renewal } from "./renewal";

const GROUPS = {
  Behaviour,
  "Regression and scope": Regression,
  "Automated evidence": AutomatedEvidence,
  "Binding and remaining risk": RemainingRisk,
};

export function AcceptanceCard({ record }: { record: TaskRecord }): ReactNode {
  const { acceptances, contract, profile } = record.task;
  const needed = contract?.rules.acceptance.approvals ?? 1;
  const names = acceptances.length > 0 ? `: ${listOf(acceptances.map(({ by }) => by.name))}` : "";
  return (
    <Card title="Acceptance" aside={needed > 1 && `${acceptances.length} of ${needed} have accepted${names}`}>
      <Renewal task={record.task} />
      <Loosened record={record} />
      <Overlaps task={record.task} />
      {profile === "read" && record.report && (
        <div className="p-4">
          <Section title="Report">
            <Markdown text={record.report} />
          </Section>
        </div>
      )}
      <div className="grid gap-px overflow-hidden rounded-b-lg bg-line lg:grid-cols-2">
        {Object.entries(GROUPS).map(([title, Group]) => (
          <div key={title} className="min-w-0 bg-surface p-4">
            <Section title={title}>
              <Group {...record} />
            </Section>
          </div>
        ))}
      </div>
    </Card>
  );
}
