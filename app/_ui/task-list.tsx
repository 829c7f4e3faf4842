import Link from "next/link";
import type { ReactNode } from "react";

import { count } from "@/lib/domain/text";
import type { QueueItem } from "@/lib/queries/queue";
import type { TaskSummary } from "@/lib/queries/task";
import { Ago } from "./ago";
import { Badge, ScriptedBadge } from "./badge";
import { PhaseIcon, toneOf } from "./phase";
import { TEXT } from "./tone";

/** The queue knows more of a task than other lists do. */
type Item = TaskSummary & Partial<QueueItem>;

export function TaskList({ tasks }: { tasks: Item[] }): ReactNode {
  return (
    <ul className="panel divide-y overflow-hidden">
      {tasks.map((task) => (
        <li key={task.id}>
          <TaskRow task={task} />
        </li>
      ))}
    </ul>
  );
}

function TaskRow({ task }: { task: Item }): ReactNode {
  const isOthers = task.why === null && task.turn === "person";
  const facts = [
    task.repo,
    task.why ?? (task.assignee ? `Assigned to ${task.assignee.name}` : "Nobody is assigned"),
    task.size ?? (task.fileCount && count(task.fileCount, "file")),
    task.round > 1 && `round ${task.round}`,
    task.priority !== 0 && `priority ${task.priority}`,
  ];
  return (
    <Link href={`/tasks/${task.id}`} prefetch={false} data-row className="row flex gap-3 px-3 py-2.5 sm:px-4">
      <span className="pt-0.5">
        <PhaseIcon task={task} />
      </span>
      <div className="grid min-w-0 flex-1 gap-x-6 gap-y-1 sm:grid-cols-[minmax(0,1fr)_auto]">
        <div className="min-w-0 space-y-0.5">
          <p className="line-clamp-2 font-medium">{task.title}</p>
          {task.reason && <p className="line-clamp-2 text-muted">{task.reason.message}</p>}
          {task.waiting && <p className="line-clamp-2 text-muted">{task.waiting}</p>}
          <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
            <span className="font-mono">{task.id}</span>
            <span>{facts.filter(Boolean).join(" · ")}</span>
            {task.profile !== "edit" && (
              <Badge tone={task.profile === "risky" ? "warn" : "neutral"}>{task.profile}</Badge>
            )}
            {task.risks?.map((risk) => (
              <Badge key={risk} tone="warn">
                {risk}
              </Badge>
            ))}
            {task.unsandboxed && <Badge tone="warn">Sandbox off</Badge>}
            {task.scripted && <ScriptedBadge />}
          </p>
        </div>
        <p className="flex items-baseline gap-x-2 gap-y-1 sm:flex-col sm:items-end">
          <span className={task.ask ? "font-medium text-accent" : TEXT[isOthers ? "neutral" : toneOf(task)]}>
            {task.ask ?? task.words}
          </span>
          <span className="text-xs text-muted">
            <Ago at={task.stateSince} waiting={Boolean(task.why)} />
          </span>
        </p>
      </div>
    </Link>
  );
}
