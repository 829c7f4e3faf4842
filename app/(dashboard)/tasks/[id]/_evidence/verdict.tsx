import type { ReactNode } from "react";
import { AgentName } from "@/app/_ui/agent-name";
import { Markdown } from "@/app/_ui/markdown";
import { ListSection, Section } from "@/app/_ui/prose";
import { VerdictBadge } from "@/app/_ui/verdict-badge";
import { findEvidence } from "@/lib/domain/evidence/evidence";
import type { Verdict } from "@/lib/domain/review/verdict";
import type { Task } from "@/lib/domain/task/task";
import { evidencePath } from "./address";
import { Criteria } from "./criteria";
import { Findings } from "./findings";

export function BlindVerdict({ task, verdict }: { task: Task; verdict: Verdict }): ReactNode {
  const { reviewer } = task.sessions;
  const bundle = findEvidence(task.evidence, "bundle.json");
  return (
    <div className="panel space-y-4 p-4">
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <VerdictBadge verdict={verdict.verdict} />
        {reviewer && <AgentName session={reviewer} />}
        <span className="text-muted">
          judged round {findEvidence(task.evidence, "review.md")?.round ?? task.round} without the coder's account.
        </span>
        {bundle && (
          <a href={`/api/v1${evidencePath(task.id, bundle)}`} target="_blank" rel="noreferrer" className="link">
            What it saw
          </a>
        )}
      </p>
      {verdict.submitted !== verdict.verdict && (
        <p className="font-medium">
          The reviewer said {verdict.submitted}, but{" "}
          {verdict.verdict === "fail" ? "an open P0 or P1 finding fails any review" : "not every criterion is met"}.
        </p>
      )}
      <Markdown text={verdict.summary} />
      <Section title="Criteria">
        <Criteria task={task} />
      </Section>
      {verdict.findings.length > 0 && (
        <Section title="Findings">
          <Findings findings={verdict.findings} />
        </Section>
      )}
      <ListSection title="Recommendations" items={verdict.recommendations} />
    </div>
  );
}
