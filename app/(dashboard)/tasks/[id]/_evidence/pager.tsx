import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";

interface Props {
  noun: string;
  start: number;
  size: number;
  total: number;
  onMove(start: number): void;
}

export function Pager({ noun, start, size, total, onMove }: Props): ReactNode {
  if (total <= size) return null;
  const [first, last, all] = [start + 1, Math.min(start + size, total), total].map((n) => n.toLocaleString("en"));
  return (
    <div className="flex items-center justify-between gap-2">
      <Button aria-label={`Previous ${noun}`} disabled={start === 0} onClick={() => onMove(Math.max(start - size, 0))}>
        <ChevronLeft />
      </Button>
      <p className="text-muted">
        {first}–{last} of {all} {noun}
      </p>
      <Button aria-label={`Next ${noun}`} disabled={start + size >= total} onClick={() => onMove(start + size)}>
        <ChevronRight />
      </Button>
    </div>
  );
}
