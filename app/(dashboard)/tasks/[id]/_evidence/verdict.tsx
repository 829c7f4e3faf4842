import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { Fold } from "@/app/_ui/fold";
import { VerdictBadge } from "@/app/_ui/verdict-badge";
import type { Verdict } from "@/lib/domain/review/verdict";
import type { Task } from "@/lib/domain/task/task";
import { reviewsOf } from "@/lib/queries/reviews";
import { Byline } from "../_verdicts/byline";
import { Judgement } from "../_verdicts/judgement";

/** Every verdict, newest first. `verdict` is the one that stands, and is null while a fresh review runs. */
export async function BlindVerdict({ task, verdict }: { task: Task; verdict: Verdict | null }): Promise<ReactNode> {
  const [person, reviews] = await Promise.all([requirePerson(`/tasks/${task.id}`), reviewsOf(task.id)]);
  return reviews.map((review) => {
    const heading = (
      <>
        <VerdictBadge verdict={review.verdict.verdict} /> <Byline review={review} />
      </>
    );
    const judgement = <Judgement review={review} person={person} page="" />;
    return (
      <article key={review.id} className="panel space-y-3 p-4">
        {review.isLatest && verdict ? (
          <>
            <p>{heading}</p>
            {judgement}
          </>
        ) : (
          <Fold summary={heading}>{judgement}</Fold>
        )}
      </article>
    );
  });
}
