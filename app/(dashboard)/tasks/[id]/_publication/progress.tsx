import type { ReactNode } from "react";
import { Hash } from "@/app/_ui/hash";
import { Notice } from "@/app/_ui/notice";
import { Output } from "@/app/_ui/output";
import { Statement } from "@/app/_ui/prose";
import type { Publication } from "@/lib/domain/publication/publication";
import type { Task } from "@/lib/domain/task/task";

export function Progress({ task, publication }: { task: Task; publication: Publication }): ReactNode {
  const { stage, pushed, pullRequest, mergeCommit, destination } = publication;
  const { remote, branch, target } = destination;
  const kept = pushed ? `The commit is on ${branch}, here and on ${remote}.` : `The commit is kept on ${branch}.`;
  if (task.stop) {
    return (
      <>
        <Notice tone="bad" title={<Statement text={task.stop.message} />}>
          {kept}
        </Notice>
        {task.stop.detail && <Output text={task.stop.detail} />}
      </>
    );
  }
  switch (stage) {
    case "unpublished":
      return (
        <Notice tone="accent" title={`The accepted commit is on the local branch ${branch}.`}>
          {task.decisions.some(({ gate }) => gate === "publish")
            ? `${remote} has another address than when publishing was approved, so nothing was pushed to it.`
            : `Nothing was pushed, and ${task.base?.branch} is as it was.`}
        </Notice>
      );
    case "publishing":
      return <Notice tone="accent" title={`The runner is publishing ${branch} to ${remote}.`} />;
    case "published":
      return (
        <Notice
          tone={task.waiting ? "warn" : "accent"}
          title={`Tasks that depend on this one wait until it is in ${target}.`}
        >
          {task.waiting ??
            (pullRequest
              ? kept
              : `${kept} No pull request was opened, as ${remote} is not on a known GitHub or GitLab host.`)}
        </Notice>
      );
    case "merged":
      return (
        <Notice
          tone="good"
          title={
            <>
              The change is in {target} on {remote}
              {mergeCommit && (
                <>
                  , as <Hash value={mergeCommit} label="merge commit" />
                </>
              )}
              .
            </>
          }
        />
      );
    case "closed":
      return (
        <Notice tone="neutral" title={`The ${pullRequest?.name} was closed, and the change is not in ${target}.`}>
          {kept} If it is opened again, look again.
        </Notice>
      );
    case "abandoned": {
      const { by, comment } = task.decisions.findLast(({ gate }) => gate === "abort") ?? {};
      return (
        <Notice tone="neutral" title={`${by?.name} gave this up before it was merged.`}>
          {comment && <p className="whitespace-pre-line">“{comment}”</p>}
          <p>{kept}</p>
        </Notice>
      );
    }
  }
}
