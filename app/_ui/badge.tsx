import type { ReactNode } from "react";
import { TEXT, type Tone, WASH } from "./tone";

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      className={`inline-flex h-5 shrink-0 items-center rounded border px-1.5 font-sans text-xs font-medium whitespace-nowrap ${WASH[tone]} ${TEXT[tone]}`}
    >
      {children}
    </span>
  );
}

export function ScriptedBadge(): ReactNode {
  return <Badge>Scripted agent</Badge>;
}
