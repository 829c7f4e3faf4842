import type { ReactNode } from "react";
import {
  barredFromApproving,
  barredFromGate,
  needsRedWaiver,
  openGate,
  waiversNeeded,
} from "@/lib/domain/approvals/gates";
import type { Caller } from "@/lib/domain/people";
import { landsOnBranch, taskBranch } from "@/lib/domain/publication/publication";
import type { Task } from "@/lib/domain/task/task";
import { Decide } from "./decide";
import { subjectOf } from "./subject";

/** It stays at the foot of the window, so that one can decide from wherever one has read to. */
export function DecisionBar({ task, person }: { task: Task; person: Caller }): ReactNode {
  const gate = openGate(task);
  if (!gate || gate === "abort" || gate === "publish") return null;
  const barred = barredFromGate(task, person, gate);
  return (
    <section aria-label="Decision" className="h-14">
      <div className="fixed inset-x-0 bottom-0 z-20 border-t bg-surface shadow-[0_-4px_16px_#0000000d]">
        <div className="mx-auto flex min-h-14 max-w-6xl flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2 sm:px-6">
          {barred ? (
            <p className="text-muted">{barred.message}</p>
          ) : (
            <Decide
              subject={{ ...subjectOf(task, gate), gate }}
              personId={person.id}
              consequence={consequenceOf(task)}
              barred={barredFromApproving(task, person, gate)?.message}
              needsRedWaiver={needsRedWaiver(task, gate)}
              waivers={gate === "acceptance" ? waiversNeeded(task) : []}
            />
          )}
        </div>
      </div>
    </section>
  );
}

function consequenceOf(task: Task): string {
  const { id, state, profile, base, contract, acceptances } = task;
  const reads = profile === "read";
  if (state === "PROPOSAL_REVIEW") {
    return reads
      ? "An agent then writes the report. No file is changed."
      : "The planner then writes the plan. No code is written yet.";
  }
  if (state === "CONTRACT_REVIEW") return "The coder then starts, in its own workspace and within this contract.";
  const needed = contract?.rules.acceptance.approvals ?? 1;
  if (acceptances.length + 1 < needed) return `Yours would be acceptance ${acceptances.length + 1} of ${needed}.`;
  if (landsOnBranch(task)) return `One commit then lands on ${taskBranch(id)}. Nothing is pushed until you publish it.`;
  return reads
    ? "Accepting the report completes the task."
    : `One commit then lands on ${base?.branch}. Nothing is pushed.`;
}
