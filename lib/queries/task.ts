import { currentDiffSha } from "@/lib/domain/approvals/binding";
import type { Gate } from "@/lib/domain/approvals/decision";
import { openGate } from "@/lib/domain/approvals/gates";
import type { Publication } from "@/lib/domain/publication/publication";
import type { Reason } from "@/lib/domain/reasons";
import { type Phase, phaseOf } from "@/lib/domain/task/phase";
import { type Action, actionsFor } from "@/lib/domain/task/stops";
import type { Task } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";
import { loadTask } from "@/lib/store/tasks";

type Plain = "id" | "title" | "state" | "round" | "commit" | "profile" | "requester" | "questions" | "successorId";
type Scheduled = "dependsOn" | "priority" | "notBefore" | "waiting";

/** A task as the API and the lists show it. */
export interface TaskSummary
  extends Phase,
    Pick<Task, Plain | Scheduled | "assignee" | "attempt" | "createdAt" | "stateSince" | "unsandboxed"> {
  repo: string;
  reason: Reason | null;
  diffSha: string | null;
  gate: Gate | null;
  actions: Action[];
  targetBranch: string | null;
  predecessorId: string | null;
  followsUp: string | null;
  /** Only with `landing: "branch"`, and from the landing on. */
  publication: Publication | null;
  /** Null until work is sealed. Planning files are not counted. */
  fileCount: number | null;
  /** The scripted agent, and no model, played a role in it. */
  scripted: boolean;
}

export async function getTask(id: string): Promise<Task> {
  return loadTask(await database(), id);
}

export function summarize(task: Task): TaskSummary {
  return {
    id: task.id,
    title: task.title,
    state: task.state,
    ...phaseOf(task),
    round: task.round,
    reason: task.stop && { code: task.stop.code, message: task.stop.message },
    diffSha: currentDiffSha(task),
    commit: task.commit,
    repo: task.repository.name,
    profile: task.profile,
    requester: task.requester,
    assignee: task.assignee,
    dependsOn: task.dependsOn,
    priority: task.priority,
    notBefore: task.notBefore,
    waiting: task.waiting,
    gate: openGate(task) ?? null,
    questions: task.questions,
    actions: actionsFor(task),
    targetBranch: task.base?.branch ?? null,
    predecessorId: task.predecessor?.id ?? null,
    followsUp: task.followsUp ?? null,
    publication: task.publication,
    successorId: task.successorId,
    fileCount: task.sealed?.fileCount ?? null,
    scripted: Object.values(task.sessions).some((session) => session?.scripted),
    unsandboxed: task.unsandboxed,
    attempt: task.attempt,
    createdAt: task.createdAt,
    stateSince: task.stateSince,
  };
}
