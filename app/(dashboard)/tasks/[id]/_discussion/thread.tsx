import type { ReactNode } from "react";
import { hasRole, type Person } from "@/lib/domain/people";
import type { Finding } from "@/lib/domain/review/verdict";
import { disputeReopensReview } from "@/lib/domain/task/notes";
import { turnOf } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import { threadOf } from "@/lib/queries/reviews";
import { FindingActions } from "./finding-actions";
import { Notes } from "./said";

/** What people have said of one finding, and the ways to add to it. */
export function Thread({ task, finding, person }: { task: Task; finding: Finding; person: Person }): ReactNode {
  const notes = threadOf(task, finding.id);
  const own = notes.findLast((note) => note.by.id === person.id && note.finding?.stance);
  return (
    <>
      {notes.length > 0 && (
        <ol className="space-y-2 py-1">
          <Notes notes={notes} />
        </ol>
      )}
      {hasRole(person, "member") && (
        <FindingActions
          taskId={task.id}
          finding={{ id: finding.id, title: finding.title }}
          agreed={own?.finding?.stance === "agree"}
          disputeEffect={hasRole(person, "approver") ? disputeEffect(task) : null}
        />
      )}
    </>
  );
}

function disputeEffect(task: Task): string {
  if (turnOf(task.state) === "final") return "The task has ended, so this only goes on the record.";
  if (!disputeReopensReview(task))
    return "The task goes on as it is. The next review, if there is one, reads your reason.";
  const voided = task.acceptances.length > 0 ? " The acceptances given so far no longer count." : "";
  return `This starts a fresh review of the same diff, which reads your reason.${voided}`;
}
