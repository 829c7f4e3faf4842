import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

export function Fold({
  summary,
  open,
  onOpen,
  children,
}: {
  summary: ReactNode;
  open?: boolean;
  onOpen?(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <details
      open={open}
      onToggle={onOpen && (({ currentTarget }) => currentTarget.open && onOpen())}
      className="min-w-0 [&[open]>summary>svg]:rotate-90"
    >
      <summary className="flex list-none gap-2 rounded [&::-webkit-details-marker]:hidden">
        <ChevronRight className="mt-0.5 text-muted motion-safe:transition-transform" />
        <span className="min-w-0 flex-1">{summary}</span>
      </summary>
      <div className="mt-2 space-y-2 pl-6">{children}</div>
    </details>
  );
}
