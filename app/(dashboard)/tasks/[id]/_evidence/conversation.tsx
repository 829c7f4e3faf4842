import type { ReactNode } from "react";
import { revealInProse } from "@/app/_ui/invisible";
import { Statement } from "@/app/_ui/prose";
import type { Task } from "@/lib/domain/task/task";
import { Notes, Said } from "../_discussion/said";

/** The request, and all that people have since written to one agent. What they wrote to everyone is the discussion. */
export function Conversation({ task }: { task: Task }): ReactNode {
  const { requester: by, request: text, createdAt: at, attachments, issue } = task;
  return (
    <ol className="space-y-4">
      <Said note={{ to: "planner", round: 1, by, text, at, attachments }} did="requested" />
      {issue && (
        <li className="space-y-1.5 border-l-2 pl-3">
          <p className="text-xs text-muted">
            The runner read{" "}
            <a href={issue.url} rel="noreferrer" className="link">
              the issue
            </a>
          </p>
          <p className="font-medium">{revealInProse(issue.title)}</p>
          {/* As it is: Markdown would hide comments that the planner reads. */}
          <Statement text={issue.text} />
        </li>
      )}
      <Notes notes={task.notes.filter(({ to }) => to !== "everyone")} />
    </ol>
  );
}
