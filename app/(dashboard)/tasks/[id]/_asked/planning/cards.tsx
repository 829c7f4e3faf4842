import type { ReactNode } from "react";
import { Fold } from "@/app/_ui/fold";
import { Markdown } from "@/app/_ui/markdown";
import { Properties, Section } from "@/app/_ui/prose";
import { planningPaths } from "@/lib/domain/contract/contract";
import { gateRuns } from "@/lib/domain/proof/gate-words";
import { count } from "@/lib/domain/text";
import type { TaskRecord } from "@/lib/queries/task-record";
import { Bound } from "../bound";
import { Card } from "../card";
import { Loosened } from "../loosened";
import { looseningsOf } from "../loosenings";
import { Overlaps } from "../overlaps";
import { Differences } from "./differences";
import { Terms } from "./terms";

export function ProposalCard({ record }: { record: TaskRecord }): ReactNode {
  const { task } = record;
  const { proposal, predecessor, previousProposal } = task;
  const earlier = previousProposal ?? predecessor?.proposal;
  if (!proposal) return null;
  const terms = <Terms task={task} proposal={proposal} />;
  return (
    <Card title="Proposal" aside={usualRules(record)}>
      <Loosened record={record} />
      <Overlaps task={task} />
      {earlier ? (
        <div className="space-y-4 p-4">
          <Section title={`What differs from ${previousProposal ? "the last proposal" : predecessor?.id}`}>
            <Differences before={earlier} after={proposal} />
          </Section>
          <Fold summary="The whole proposal" open={previousProposal !== null}>
            <div className="panel">{terms}</div>
          </Fold>
        </div>
      ) : (
        terms
      )}
    </Card>
  );
}

export function ContractCard({ record }: { record: TaskRecord }): ReactNode {
  const { task, plan } = record;
  const { contract } = task;
  if (!contract) return null;
  const { toolchain, maxFixLoops, maxReworks, acceptance } = contract.rules;
  const gateTasks = gateRuns(toolchain, contract.deviceTestsRequired);
  return (
    <Card title="Contract" aside={usualRules(record)}>
      <Loosened record={record} />
      <Overlaps task={task} />
      <div className="grid max-lg:divide-y lg:grid-cols-[3fr_2fr] lg:divide-x">
        <div className="min-w-0 p-4">
          <Section title="Plan">{plan && <Markdown text={plan} />}</Section>
        </div>
        <div className="min-w-0 space-y-4 p-4">
          <Section title="Your approval is bound to">
            <Bound task={task} gate="contract" />
          </Section>
          <Section title="Rules">
            <Properties
              rows={{
                "Must pass": <span className="font-mono text-xs wrap-anywhere">{gateTasks.join(", ")}</span>,
                Allows: `${count(maxFixLoops, "fix loop")} and ${count(maxReworks, "rework")}`,
                Needs: `${count(acceptance.approvals, "acceptance")}${acceptance.requesterMayAccept ? "" : ", not the requester's"}`,
                "Sealed as": (
                  <span className="font-mono text-xs whitespace-pre-line wrap-anywhere">
                    {Object.values(planningPaths(task.id, contract.rules.planningFolders)).join("\n")}
                  </span>
                ),
              }}
            />
          </Section>
        </div>
      </div>
      <Terms task={task} proposal={contract} />
    </Card>
  );
}

function usualRules(record: TaskRecord): string | false {
  return looseningsOf(record).length === 0 && `The ${record.task.profile} profile, with no rule loosened`;
}
