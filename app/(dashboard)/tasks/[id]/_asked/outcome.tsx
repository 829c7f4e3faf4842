import Link from "next/link";
import type { ReactNode } from "react";
import { Hash } from "@/app/_ui/hash";
import { Notice } from "@/app/_ui/notice";
import { listOf } from "@/lib/domain/text";
import type { TaskRecord } from "@/lib/queries/task-record";
import { SignedRecord } from "./signed-record";

/** How the task ended; nothing while it runs. */
export function Outcome({ record: { task, abort } }: { record: TaskRecord }): ReactNode {
  if (task.state === "COMPLETED") {
    const accepted = `Accepted by ${listOf(task.acceptances.map(({ by }) => by.name))}.`;
    if (!task.commit)
      return (
        <Notice tone="good" title="The report is accepted, and no file was changed.">
          {accepted}
        </Notice>
      );
    return (
      <Notice
        tone="good"
        title={
          <>
            Commit <Hash value={task.commit} label="commit" /> is on the local branch {task.base?.branch} of{" "}
            {task.repository.name}.
          </>
        }
      >
        <p>Nothing was pushed. {accepted}</p>
        <SignedRecord task={task} />
      </Notice>
    );
  }
  if (task.state === "SUPERSEDED") {
    return (
      <Notice tone="accent" title="A new task has taken over, because a sealed contract is never edited.">
        <Link href={`/tasks/${task.successorId}`} prefetch={false} className="link font-medium">
          Continue with {task.successorId}
        </Link>
      </Notice>
    );
  }
  if (task.state !== "ABORTED") return null;
  const { by, comment } = task.decisions.findLast(({ gate }) => gate === "abort") ?? {};
  return (
    <Notice tone="neutral" title={`${by?.name} aborted this task, and nothing landed.`}>
      {comment && <p className="whitespace-pre-line">“{comment}”</p>}
      {!abort && <p>The runner is saving whatever was written.</p>}
      {abort?.note && <p>{abort.note}</p>}
      {abort?.commit && (
        <p>
          The work is commit <Hash value={abort.commit} label="commit" /> on the branch{" "}
          <code className="code">countersign/{task.id}</code>.
        </p>
      )}
      {abort?.inPatch?.length ? <p>Kept in the evidence, as abort.patch: {listOf(abort.inPatch)}.</p> : null}
      {abort?.droppedForSecrets?.length ? (
        <p>Not kept, for holding a secret: {listOf(abort.droppedForSecrets)}.</p>
      ) : null}
    </Notice>
  );
}
