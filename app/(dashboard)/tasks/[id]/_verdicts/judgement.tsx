import type { ReactNode } from "react";
import { Markdown } from "@/app/_ui/markdown";
import { ListSection, Section } from "@/app/_ui/prose";
import type { Person } from "@/lib/domain/people";
import type { Review } from "@/lib/queries/reviews";
import { Thread } from "../_discussion/thread";
import { evidencePath } from "../_evidence/address";
import { Criteria } from "../_evidence/criteria";
import { Findings } from "../_evidence/findings";
import { Bundle } from "./bundle";

interface Props {
  review: Review;
  person: Person;
  /** The address of the task's page, which is empty on that page itself. */
  page: string;
}

/** The whole of one verdict. The latest carries every finding so far, so that is where they are discussed. */
export function Judgement({ review, person, page }: Props): ReactNode {
  const { task, verdict, bundle, isLatest } = review;
  return (
    <div className="space-y-4">
      {verdict.submitted !== verdict.verdict && (
        <p className="font-medium">
          The reviewer said {verdict.submitted}, but{" "}
          {verdict.verdict === "fail" ? "an open P0 or P1 finding fails any review" : "not every criterion is met"}.
        </p>
      )}
      <Markdown text={verdict.summary} />
      <div className="grid gap-x-8 gap-y-4 lg:grid-cols-[2fr_3fr]">
        <Section title="Criteria">
          <Criteria task={{ contract: task.contract, verdict }} />
        </Section>
        <Section title="Findings">
          {verdict.findings.length === 0 ? (
            <p className="text-muted">None.</p>
          ) : (
            <Findings
              findings={verdict.findings}
              page={review.ofSealedDiff ? page : undefined}
              below={isLatest ? (finding) => <Thread task={task} finding={finding} person={person} /> : undefined}
            />
          )}
        </Section>
      </div>
      <ListSection title="Recommendations" items={verdict.recommendations} />
      {bundle && <Bundle path={evidencePath(task.id, bundle)} />}
    </div>
  );
}
