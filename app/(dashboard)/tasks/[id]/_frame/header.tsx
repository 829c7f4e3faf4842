import { GitBranch } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Ago } from "@/app/_ui/ago";
import { Badge, ScriptedBadge } from "@/app/_ui/badge";
import { revealInProse } from "@/app/_ui/invisible";
import { PhaseIcon, toneOf } from "@/app/_ui/phase";
import { PROFILES } from "@/app/_ui/profiles";
import { TEXT } from "@/app/_ui/tone";
import { closedGate } from "@/lib/domain/approvals/decide-gate";
import { barredFromGate } from "@/lib/domain/approvals/gates";
import { type Caller, hasRole } from "@/lib/domain/people";
import { taskBranch } from "@/lib/domain/publication/publication";
import type { Task } from "@/lib/domain/task/task";
import { isTurnOf } from "@/lib/queries/queue";
import { summarize } from "@/lib/queries/task";
import { assignable } from "@/lib/queries/teammates";
import { ScheduleFacts } from "../../_schedule/facts";
import { Abort } from "../_decide/abort";
import { subjectOf } from "../_decide/subject";
import { Assignee } from "./assignee";

export async function Header({ task, person }: { task: Task; person: Caller }): Promise<ReactNode> {
  const summary = summarize(task);
  const { turn, words } = summary;
  const mayAbort = !barredFromGate(task, person, "abort") && !closedGate(task, "abort");
  const mayAssign = hasRole(person, "member") && turn !== "final";
  return (
    <header className="space-y-1.5">
      <div className="flex min-h-9 items-center justify-between gap-3 sm:min-h-8">
        <p className="flex flex-wrap items-center gap-x-2">
          <PhaseIcon task={summary} />
          <span role="status" aria-label="State" className={`font-medium ${TEXT[toneOf(summary)]}`}>
            {(await isTurnOf(task, person)) ? words.replace("Waiting for", "Waiting for your") : words}
          </span>
          <span className="text-muted max-sm:hidden">
            · <Ago at={task.stateSince} />
          </span>
        </p>
        {mayAbort && <Abort subject={subjectOf(task, "abort")} description={abortingDoes(task)} />}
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
        <ScheduleFacts task={task} person={person} />
        {task.round > 1 && <span>Round {task.round}</span>}
        {task.predecessor && (
          <Link href={`/tasks/${task.predecessor.id}`} prefetch={false} className="link">
            Replaces {task.predecessor.id}
          </Link>
        )}
        {task.followsUp && (
          <Link href={`/tasks/${task.followsUp}`} prefetch={false} className="link">
            Follows up {task.followsUp}
          </Link>
        )}
        {task.profile !== "edit" && (
          <Badge tone={task.profile === "risky" ? "warn" : "neutral"}>{PROFILES[task.profile].name} profile</Badge>
        )}
        {summary.scripted && <ScriptedBadge />}
        {task.unsandboxed && <Badge tone="warn">Sandbox off</Badge>}
      </p>
    </header>
  );
}

function abortingDoes({ id, startTree, publication }: Task): string {
  if (publication) {
    const remote = publication.pushed ? "What was pushed stays there, and is no longer followed" : "Nothing is pushed";
    return `It ends for good, and tasks that depend on it stop. The commit stays on ${taskBranch(id)}. ${remote}.`;
  }
  const work = startTree
    ? `Code that keeps to the contract stays on the branch ${taskBranch(id)}, and other edits are kept as evidence.`
    : "No code has been written.";
  return `It ends for good, and nothing lands. ${work}`;
}
