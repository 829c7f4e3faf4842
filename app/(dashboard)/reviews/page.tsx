import { EyeOff } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { AgentName } from "@/app/_ui/agent-name";
import { Ago } from "@/app/_ui/ago";
import { Empty } from "@/app/_ui/empty";
import { PageHeading } from "@/app/_ui/page-heading";
import { Statement } from "@/app/_ui/prose";
import { VerdictBadge } from "@/app/_ui/verdict-badge";
import { count } from "@/lib/domain/text";
import { type Review, recentReviews } from "@/lib/queries/reviews";

export const metadata: Metadata = { title: "Reviews" };

export default async function ReviewsPage(): Promise<ReactNode> {
  await requirePerson("/reviews");
  const reviews = await recentReviews();
  return (
    <>
      <PageHeading title="Reviews">
        Recent verdicts, each from a reviewer that never saw the coder's account of the work.
      </PageHeading>
      {reviews.length === 0 ? (
        <Empty icon={EyeOff} title="No verdict yet">
          A change is reviewed once its tests have been proved, and the verdict appears here.
        </Empty>
      ) : (
        <ul className="panel divide-y overflow-hidden">
          {reviews.map((review) => (
            <li key={review.id}>
              <ReviewRow {...review} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function ReviewRow({ taskId, title, at, verdict, reviewer }: Review): ReactNode {
  const met = verdict.criteria.filter(({ result }) => result === "met").length;
  const open = verdict.findings.filter(({ status }) => status === "open").length;
  return (
    <Link
      href={`/tasks/${taskId}#verdict`}
      prefetch={false}
      className="block space-y-1 px-3 py-2.5 -outline-offset-2 hover:bg-sunken/70 sm:px-4"
    >
      <p className="flex gap-2">
        <VerdictBadge verdict={verdict.verdict} />
        <span className="min-w-0 flex-1 font-medium">{title}</span>
        <span className="text-xs/5 text-muted">
          <Ago at={at} />
        </span>
      </p>
      <p className="line-clamp-2 text-muted">
        <Statement text={verdict.summary} />
      </p>
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
        <span className="font-mono">{taskId}</span>
        <span>
          {met} of {verdict.criteria.length} criteria met · {count(open, "open finding")} ·
        </span>
        {reviewer && <AgentName session={reviewer} />}
      </p>
    </Link>
  );
}
