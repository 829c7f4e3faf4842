import { Minus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Properties, Statement } from "@/app/_ui/prose";
import type { Proposal } from "@/lib/domain/contract/proposal";
import { compareProposals } from "./compare";

export function Differences({ before, after }: { before: Proposal; after: Proposal }): ReactNode {
  const rows = compareProposals(before, after).map(({ label, removed, added }) => [
    label,
    <div key={label} className="space-y-1">
      {removed.map((text) => (
        <del key={text} className="flex gap-1.5 rounded bg-bad/8 px-1.5 py-0.5 no-underline">
          <Minus aria-label="Removed:" className="mt-0.5 text-bad" />
          <Statement text={text} />
        </del>
      ))}
      {added.map((text) => (
        <ins key={text} className="flex gap-1.5 rounded bg-good/10 px-1.5 py-0.5 no-underline">
          <Plus aria-label="Added:" className="mt-0.5 text-good" />
          <Statement text={text} />
        </ins>
      ))}
    </div>,
  ]);
  return rows.length > 0 ? <Properties rows={Object.fromEntries(rows)} /> : <p>Nothing: the proposal is the same.</p>;
}
