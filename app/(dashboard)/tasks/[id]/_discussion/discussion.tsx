import type { ReactNode } from "react";
import { hasRole, type Person } from "@/lib/domain/people";
import type { Task } from "@/lib/domain/task/task";
import { threadOf } from "@/lib/queries/reviews";
import { CommentForm } from "./comment-form";
import { Notes } from "./said";

export function Discussion({ task, person }: { task: Task; person: Person }): ReactNode {
  const underFindings = task.findings.flatMap(({ id }) => threadOf(task, id));
  const notes = task.notes.filter((note) => note.to === "everyone" && !underFindings.includes(note));
  const mayComment = hasRole(person, "member");
  if (notes.length === 0 && !mayComment) return null;
  return (
    <section aria-label="Discussion" className="space-y-2">
      <h2 className="font-semibold">
        Discussion {notes.length > 0 && <span className="pl-1 font-normal text-muted">{notes.length}</span>}
      </h2>
      <div className="panel space-y-4 p-4">
        {notes.length > 0 && (
          <ol className="space-y-4">
            <Notes notes={notes} />
          </ol>
        )}
        {mayComment && <CommentForm taskId={task.id} />}
      </div>
    </section>
  );
}
