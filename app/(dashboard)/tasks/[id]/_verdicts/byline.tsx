import type { ReactNode } from "react";
import { AgentName } from "@/app/_ui/agent-name";
import { Ago } from "@/app/_ui/ago";
import { count } from "@/lib/domain/text";
import type { Review } from "@/lib/queries/reviews";

export function Byline({ review: { verdict, round, reviewer, at } }: { review: Review }): ReactNode {
  const met = verdict.criteria.filter(({ result }) => result === "met").length;
  const open = verdict.findings.filter(({ status }) => status === "open").length;
  return (
    <span className="text-muted">
      Review of round {round} · {met} of {verdict.criteria.length} criteria met · {count(open, "open finding")} ·{" "}
      {reviewer && <AgentName session={reviewer} />} · <Ago at={at} />
    </span>
  );
}
