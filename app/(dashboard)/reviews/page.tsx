import { EyeOff } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { queryOf, type SearchParams } from "@/app/_server/search-params";
import { LinkButton } from "@/app/_ui/button";
import { Empty } from "@/app/_ui/empty";
import { Fold } from "@/app/_ui/fold";
import { PageHeading } from "@/app/_ui/page-heading";
import { VerdictBadge } from "@/app/_ui/verdict-badge";
import type { Person } from "@/lib/domain/people";
import { wholeNumber } from "@/lib/queries/parameters";
import { type Review, recentReviews } from "@/lib/queries/reviews";
import { Byline } from "../tasks/[id]/_verdicts/byline";
import { Judgement } from "../tasks/[id]/_verdicts/judgement";

export const metadata: Metadata = { title: "Reviews" };

export default async function ReviewsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const person = await requirePerson("/reviews");
  const { items, older } = await recentReviews(wholeNumber.safeParse((await queryOf(searchParams)).before).data);
  return (
    <>
      <PageHeading title="Reviews">
        Recent verdicts, each from a reviewer that never saw the coder's account of the work.
      </PageHeading>
      {items.length === 0 && (
        <Empty icon={EyeOff} title="No verdict yet">
          A change is reviewed once its tests have been proved, and the verdict appears here.
        </Empty>
      )}
      {items.map((review) => (
        <ReviewCard key={review.id} review={review} person={person} />
      ))}
      {older && <LinkButton href={`/reviews?before=${older}`}>Older verdicts</LinkButton>}
    </>
  );
}

function ReviewCard({ review, person }: { review: Review; person: Person }): ReactNode {
  const { task, verdict, isLatest } = review;
  const page = `/tasks/${task.id}`;
  const judgement = <Judgement review={review} person={person} page={page} />;
  return (
    <article aria-label={`${task.id}, round ${review.round}`} className="panel divide-y overflow-hidden">
      <Link href={`${page}#verdict`} prefetch={false} data-row className="row block space-y-1 px-4 py-2.5">
        <div className="flex gap-2">
          <VerdictBadge verdict={verdict.verdict} />
          <h2 className="min-w-0 flex-1 font-medium">{task.title}</h2>
        </div>
        <p className="text-xs/5">
          <span className="pr-2 font-mono text-muted">{task.id}</span> <Byline review={review} />
        </p>
      </Link>
      <div className={isLatest ? "p-4" : "px-4 py-2.5"}>
        {isLatest ? (
          judgement
        ) : (
          <Fold summary={<span className="text-muted">A later review has replaced it</span>}>{judgement}</Fold>
        )}
      </div>
    </article>
  );
}
