import type { ReactNode } from "react";
import { Hash } from "@/app/_ui/hash";
import { Properties } from "@/app/_ui/prose";
import { bindingOf } from "@/lib/domain/approvals/binding";
import { barredFromGate } from "@/lib/domain/approvals/gates";
import { type Caller, hasRole } from "@/lib/domain/people";
import type { Publication as Published } from "@/lib/domain/publication/publication";
import type { Task } from "@/lib/domain/task/task";
import { listOf } from "@/lib/domain/text";
import { Card } from "../_asked/card";
import { SignedRecord } from "../_asked/signed-record";
import { subjectOf } from "../_decide/subject";
import { Progress } from "./progress";
import { Publish } from "./publish";
import { PullRequestCard } from "./pull-request";
import { Retry } from "./retry";

interface Props {
  task: Task;
  publication: Published;
  person: Caller;
}

/** Where the accepted commit is, and what is asked of a person for it to go further. */
export function Publication({ task, publication, person }: Props): ReactNode {
  const { destination, stage, pullRequest, followUps } = publication;
  const retries = task.stop !== null || stage === "closed";
  const barred = barredFromGate(task, person, "publish");
  return (
    <>
      <Card title="Publication" aside={task.stop && <code className="code">{task.stop.code}</code>}>
        <div className="space-y-4 p-4">
          <Progress task={task} publication={publication} />
          <Properties
            rows={{
              Remote: (
                <>
                  {destination.remote} <span className="text-muted wrap-anywhere">{destination.url}</span>
                </>
              ),
              Branch: `${destination.branch}, for ${task.base?.branch}`,
              Commit: task.commit && <Hash value={task.commit} label="commit" />,
              "Diff SHA": <Hash value={bindingOf(task, "publish").diffSha} label="diff SHA" />,
              "Accepted by": listOf(task.acceptances.map(({ by }) => by.name)),
            }}
          />
          <SignedRecord task={task} />
        </div>
        {(retries || stage === "unpublished") && (
          <div className="px-4 py-3">
            {barred ? (
              <p className="text-muted">An approver can take it on from here.</p>
            ) : retries ? (
              <Retry taskId={task.id} label={task.stop ? "Retry" : "Look again"} />
            ) : (
              <Publish subject={subjectOf(task, "publish")} destination={destination} />
            )}
          </div>
        )}
      </Card>
      {pullRequest && (
        <PullRequestCard
          task={task}
          pullRequest={pullRequest}
          followUps={followUps}
          mayRequest={hasRole(person, "member")}
        />
      )}
    </>
  );
}
