import type { ReactNode } from "react";
import { Ago } from "@/app/_ui/ago";
import { Markdown } from "@/app/_ui/markdown";
import { Statements } from "@/app/_ui/prose";
import type { Task } from "@/lib/domain/task/task";

/** The request, and all that people have since written to the agents. */
export function Conversation({ task }: { task: Task }): ReactNode {
  return (
    <ol className="space-y-4">
      <Said who={task.requester.name} did="requested" at={task.createdAt} text={task.request} />
      {task.notes.map(({ by, to, at, text, questions }) => (
        <Said key={at} who={by.name} did={questions ? "answered" : `wrote to the ${to}`} at={at} text={text}>
          {questions && (
            <div className="text-muted">
              <Statements items={questions} />
            </div>
          )}
        </Said>
      ))}
    </ol>
  );
}

function Said({
  who,
  did,
  at,
  text,
  children,
}: Record<"who" | "did" | "at" | "text", string> & { children?: ReactNode }): ReactNode {
  return (
    <li className="space-y-1 border-l-2 pl-3">
      <p className="text-xs text-muted">
        <span className="font-semibold text-ink">{who}</span> {did} · <Ago at={at} />
      </p>
      {children}
      <Markdown text={text} />
    </li>
  );
}
