import type { ReactNode } from "react";
import type { Task } from "@/lib/domain/task/task";
import { Notes, Said } from "../_discussion/said";

/** The request, and all that people have since written to one agent. What they wrote to everyone is the discussion. */
export function Conversation({ task }: { task: Task }): ReactNode {
  const { requester: by, request: text, createdAt: at, attachments } = task;
  return (
    <ol className="space-y-4">
      <Said note={{ to: "planner", round: 1, by, text, at, attachments }} did="requested" />
      <Notes notes={task.notes.filter(({ to }) => to !== "everyone")} />
    </ol>
  );
}
