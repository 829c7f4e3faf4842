import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { type State, turnOf } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";

const STAGES: Record<string, State[]> = {
  Proposal: ["PLANNING", "NEEDS_INPUT", "PROPOSAL_REVIEW"],
  Contract: ["DRAFTING", "CONTRACT_REVIEW"],
  "Code and proof": ["PENDING", "PREPARING", "CODING"],
  "Blind review": ["READY_FOR_REVIEW", "REVIEWING", "CHANGES_REQUESTED"],
  Acceptance: ["AWAITING_HUMAN"],
  Landing: ["INTEGRATING"],
};

export function Stepper({ task }: { task: Task }): ReactNode {
  if (task.state === "ABORTED" || task.state === "SUPERSEDED") return null;
  const reads = task.profile === "read";
  const stages = Object.entries(STAGES).filter(([name]) => !reads || !["Contract", "Landing"].includes(name));
  const state = task.stop?.from ?? task.state;
  const now = state === "COMPLETED" ? stages.length : stages.findIndex(([, states]) => states.includes(state));
  const current = task.stop ? "border-bad" : turnOf(state) === "machine" ? "border-accent/45" : "border-accent";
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
