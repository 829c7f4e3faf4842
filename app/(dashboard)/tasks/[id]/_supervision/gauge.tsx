import type { ReactNode } from "react";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/** How much of a limit is used, in figures as well as a bar. */
export function Gauge({ label, used, limit }: { label: string; used: number; limit: number }): ReactNode {
  const share = Math.min(1, used / limit);
  return (
    <div className="min-w-0 space-y-1">
      <p className="flex justify-between gap-2">
        <span>{label}</span>
        <span className="text-muted tabular-nums">
          {compact.format(used)} of {compact.format(limit)}
        </span>
      </p>
      <div aria-hidden className="h-1.5 overflow-hidden rounded-full bg-current/10">
        <div className={`h-full ${share >= 0.9 ? "bg-warn" : "bg-accent"}`} style={{ width: `${share * 100}%` }} />
      </div>
    </div>
  );
}
