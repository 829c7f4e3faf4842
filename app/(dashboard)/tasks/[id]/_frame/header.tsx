import { GitBranch } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Ago } from "@/app/_ui/ago";
import { Badge, ScriptedBadge } from "@/app/_ui/badge";
import { revealInProse } from "@/app/_ui/invisible";
import { PROFILES } from "@/app/_ui/profiles";
import { StateIcon, toneOf } from "@/app/_ui/state";
import { TEXT } from "@/app/_ui/tone";
import { closedGate } from "@/lib/domain/approvals/decide-gate";
import { barredFromGate } from "@/lib/domain/approvals/gates";
import { type Caller, hasRole } from "@/lib/domain/people";
import { STATES, turnOf } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import { isTurnOf } from "@/lib/queries/queue";
import { summarize } from "@/lib/queries/task";
import { assignable } from "@/lib/queries/teammates";
import { Abort } from "../_decide/abort";
import { subjectOf } from "../_decide/subject";
import { Assignee } from "./assignee";

export async function Header({ task, person }: { task: Task; person: Caller }): Promise<ReactNode> {
  const { words } = STATES[task.state];
  const mayAbort = !barredFromGate(task, person, "abort") && !closedGate(task, "abort");
  const mayAssign = hasRole(person, "member") && turnOf(task.state) !== "final";
  return (
    <header className="space-y-1.5">
      <div className="flex min-h-9 items-center justify-between gap-3 sm:min-h-8">
        <p className="flex flex-wrap items-center gap-x-2">
          <StateIcon state={task.state} />
          <span role="status" aria-label="State" className={`font-medium ${TEXT[toneOf(task.state)]}`}>
            {(await isTurnOf(task, person)) ? words.replace("Waiting for", "Waiting for your") : words}
          </span>
          <span className="text-muted max-sm:hidden">
            · <Ago at={task.stateSince} />
          </span>
        </p>
        {mayAbort && <Abort subject={subjectOf(task, "abort")} hasWork={task.startTree !== null} />}
      </div>
      <h1 className="text-xl font-semibold tracking-tight">{revealInProse(task.title)}</h1>
      <p className="flex flex-wrap items-center gap-x-3 gap-y-1.5 text-muted">
        <span className="font-mono text-xs">{task.id}</span>
        <span className="inline-flex items-center gap-1">
          <GitBranch className="size-3.5" />
          {task.repository.name}
          {task.base && ` / ${task.base.branch}`}
        </span>
        <span>Requested by {task.requester.name}</span>
        <Assignee taskId={task.id} assignee={task.assignee} choices={mayAssign ? await assignable() : []} />
        {task.round > 1 && <span>Round {task.round}</span>}
        {task.predecessor && (
          <Link href={`/tasks/${task.predecessor.id}`} prefetch={false} className="link">
            Replaces {task.predecessor.id}
          </Link>
        )}
        {task.profile !== "edit" && (
          <Badge tone={task.profile === "risky" ? "warn" : "neutral"}>{PROFILES[task.profile].name} profile</Badge>
        )}
        {summarize(task).scripted && <ScriptedBadge />}
        {task.unsandboxed && <Badge tone="warn">Sandbox off</Badge>}
      </p>
    </header>
  );
}
