import Link from "next/link";
import type { ReactNode } from "react";
import { Ago } from "@/app/_ui/ago";
import { revealInProse, revealName } from "@/app/_ui/invisible";
import { Fact } from "@/app/_ui/mark";
import { Notice } from "@/app/_ui/notice";
import { Section, Statement } from "@/app/_ui/prose";
import type { Publication, PullRequest } from "@/lib/domain/publication/publication";
import type { Task } from "@/lib/domain/task/task";
import { Card } from "../_asked/card";
import { FollowUp } from "./follow-up";

const TONES = { failed: "bad", pending: "accent", passed: "good", skipped: "neutral" } as const;

const ROW = "flex flex-wrap items-start justify-between gap-x-4 gap-y-1.5";

interface Props extends Pick<Publication, "followUps"> {
  task: Task;
  pullRequest: PullRequest;
  mayRequest: boolean;
}

/** The forge's words are shown as they are: Markdown would hide comments that a follow-up's planner reads. */
export function PullRequestCard({ task, pullRequest, followUps, mayRequest }: Props): ReactNode {
  const { name, url, state, head, base, checks, comments } = pullRequest;
  const followUp = (about: string, what: string): ReactNode =>
    followUps[about] ? (
      <Link href={`/tasks/${followUps[about]}`} prefetch={false} className="link">
        Followed up in {followUps[about]}
      </Link>
    ) : (
      mayRequest && <FollowUp taskId={task.id} about={about} name={what} />
    );
  return (
    <Card
      title={name.charAt(0).toUpperCase() + name.slice(1)}
      aside={<Outside url={url}>{`${state}, for ${base}`}</Outside>}
    >
      <div className="space-y-4 p-4">
        {head !== task.commit && (
          <Notice tone="warn">
            Its branch has moved since it was published, and this task's evidence covers only its own commit.
          </Notice>
        )}
        <Section title="Checks">
          {checks.length === 0 && <p className="text-muted">None has reported.</p>}
          <ul className="space-y-2">
            {checks.map((check) => (
              <Fact key={check.id} tone={TONES[check.result]}>
                <div className={ROW}>
                  <div className="min-w-48 flex-1">
                    <p>
                      <Outside url={check.url}>{revealInProse(check.name)}</Outside>{" "}
                      <span className="text-muted">{check.result}</span>
                    </p>
                    {check.result !== "passed" && <Statement text={check.summary} />}
                  </div>
                  {check.result === "failed" && followUp(check.id, check.name)}
                </div>
              </Fact>
            ))}
          </ul>
        </Section>
        <Section title="Comments">
          {comments.length === 0 && <p className="text-muted">Nobody has commented.</p>}
          <ol className="space-y-3">
            {comments.map(({ id, author, at, place, text, url }) => (
              <li key={id} className={`${ROW} border-l-2 pl-3`}>
                <div className="min-w-48 flex-1 space-y-1">
                  <p className="text-xs text-muted">
                    <span className="font-semibold text-ink">{revealInProse(author)}</span>{" "}
                    <Outside url={url}>commented</Outside> · <Ago at={at} />
                  </p>
                  {place && <p className="font-mono text-xs/5 text-muted wrap-anywhere">{revealName(place)}</p>}
                  <Statement text={text} />
                </div>
                {followUp(id, `the comment by ${author}`)}
              </li>
            ))}
          </ol>
        </Section>
      </div>
    </Card>
  );
}

function Outside({ url, children }: { url: string | null; children: string }): ReactNode {
  if (!url) return children;
  return (
    <a href={url} rel="noreferrer" className="link">
      {children}
    </a>
  );
}
