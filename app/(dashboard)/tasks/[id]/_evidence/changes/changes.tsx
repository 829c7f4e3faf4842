import type { ReactNode } from "react";
import { Notice } from "@/app/_ui/notice";
import { barredFromGate, openGate } from "@/lib/domain/approvals/gates";
import { lapsedAcceptance } from "@/lib/domain/approvals/renewal";
import { findEvidence } from "@/lib/domain/evidence/evidence";
import type { Caller } from "@/lib/domain/people";
import { turnOf } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import type { TaskRecord } from "@/lib/queries/task-record";
import type { Round } from "./review";
import { Rounds } from "./rounds";

export function Changes({ record: { task, safety }, person }: { record: TaskRecord; person: Caller }): ReactNode {
  const rounds = roundsOf(task);
  const last = rounds.at(-1);
  if (!last) return null;
  const isSealed = safety?.diffSha === task.sealed?.diffSha;
  const isReworked = last.ref.round < task.round && turnOf(task.state) !== "final";
  const mayComment = openGate(task) === "acceptance" && !barredFromGate(task, person, "acceptance");
  return (
    <>
      {safety && !isSealed && (
        <Notice tone="warn" title="The last submission was refused, so this is not proved work." />
      )}
      {isSealed && isReworked && (
        <Notice
          tone="accent"
          title={`Round ${task.round} has no diff yet. The latest is of round ${last.ref.round}.`}
        />
      )}
      <Rounds
        key={last.ref.sha}
        taskId={task.id}
        personId={person.id}
        earlier={rounds.slice(0, -1)}
        last={last}
        accepted={openGate(task) === "acceptance" ? lapsedAcceptance(task, person.id)?.round : undefined}
        openDiffSha={mayComment ? task.sealed?.diffSha : undefined}
      />
    </>
  );
}

function roundsOf({ evidence, findings, notes }: Task): Round[] {
  const refs = new Map(evidence.filter(({ name }) => name === "changes.json").map((ref) => [ref.round, ref]));
  const judged = findEvidence(evidence, "review.md");
  return [...refs.values()].map((ref) => ({
    ref,
    // A closed finding's line is that of an earlier round.
    findings: ref.round === judged?.round ? findings.filter(({ status }) => status === "open") : [],
    comments: notes.flatMap(({ round, by, lines = [] }) =>
      round === ref.round ? lines.map((line) => ({ ...line, by: by.name })) : [],
    ),
  }));
}
