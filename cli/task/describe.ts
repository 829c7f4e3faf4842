import { currentEvidence, type EvidenceRef } from "@/lib/domain/evidence/evidence";
import { scheduleInWords } from "@/lib/domain/schedule/schedule";
import type { TaskSummary } from "@/lib/queries/task";
import { inert, table } from "../print/terminal";

export function describeTask(task: TaskSummary, page: string, evidence: EvidenceRef[]): string {
  const names = currentEvidence(evidence).map(({ name }) => name);
  const facts = {
    Repository: task.repo + (task.targetBranch ? `, on ${task.targetBranch}` : ""),
    Profile: task.profile,
    Requester: task.requester.name,
    Assignee: task.assignee?.name,
    Schedule: scheduleInWords(task),
    Round: String(task.round),
    "Diff SHA": task.diffSha,
    Note: [task.scripted && "scripted agent", task.unsandboxed && "sandbox off"].filter(Boolean).join(", "),
    Evidence: names.join(", "),
    Page: page,
  };
  const rows = Object.entries(facts).flatMap(([label, value]) => (value ? [[label, value]] : []));
  return [table([[task.id, task.title]]), standing(task, page), table(rows)].join("\n\n");
}

/** The state in words, why, and what is asked of whom. */
export function standing(task: TaskSummary, page: string): string {
  const { words, turn, reason, waiting, questions, commit, successorId } = task;
  const asked = questions.length > 0 ? `Answer with "countersign task answer ${task.id} ...", or at` : "Decide at";
  return [
    words + (reason ? ` (${reason.code})` : ""),
    ...[reason?.message, waiting, ...questions].map((text) => text && quoted(text)),
    ["person", "stopped"].includes(turn) && `  ${asked} ${page}`,
    commit && `  Commit ${commit}`,
    successorId && `  It goes on as ${successorId}`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** Marks every line, so that none of an agent's can pass for one of ours. */
export function quoted(text: string, mark = " "): string {
  return inert(text).trimEnd().replace(/^/gm, `${mark} | `);
}
