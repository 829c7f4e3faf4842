import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { landsOnBranch, type Stage } from "@/lib/domain/publication/publication";
import { phaseOf } from "@/lib/domain/task/phase";
import type { State } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";

const STAGES: Record<string, (State | Stage)[]> = {
  Proposal: ["PLANNING", "NEEDS_INPUT", "PROPOSAL_REVIEW"],
  Contract: ["DRAFTING", "CONTRACT_REVIEW"],
  "Code and proof": ["PENDING", "PREPARING", "CODING"],
  "Blind review": ["READY_FOR_REVIEW", "REVIEWING", "CHANGES_REQUESTED"],
  Acceptance: ["AWAITING_HUMAN"],
  Landing: ["INTEGRATING"],
  Publish: ["unpublished", "publishing"],
  Merge: ["published"],
};

export function Stepper({ task }: { task: Task }): ReactNode {
  const state = task.publication?.stage ?? task.stop?.from ?? task.state;
  if (["ABORTED", "SUPERSEDED", "closed", "abandoned"].includes(state)) return null;
  const reads = task.profile === "read";
  const absent = [...(reads ? ["Contract", "Landing"] : []), ...(landsOnBranch(task) ? [] : ["Publish", "Merge"])];
  const stages = Object.entries(STAGES).filter(([name]) => !absent.includes(name));
  const { turn } = phaseOf(task);
  const now = turn === "final" ? stages.length : stages.findIndex(([, states]) => states.includes(state));
  const current = task.stop ? "border-bad" : turn === "machine" ? "border-accent/45" : "border-accent";
  return (
    <ol aria-label="Stages" className="flex gap-1.5 text-xs">
      {stages.map(([name], at) => (
        <li
          key={name}
          aria-current={at === now ? "step" : undefined}
          className={`flex flex-1 items-center gap-1 border-t-3 pt-1.5 whitespace-nowrap ${at === now ? `${current} font-semibold` : `text-muted ${at < now ? "border-good/70" : ""}`}`}
        >
          {at < now && <Check aria-label="Done:" className="size-3 text-good" />}
          <span className={at === now ? "" : "max-sm:sr-only"}>
            {reads && name === "Code and proof" ? "Report" : name}
          </span>
        </li>
      ))}
    </ol>
  );
}
