import type { ReactNode } from "react";
import type { Verdict } from "@/lib/domain/review/verdict";
import { Badge } from "./badge";
import type { Tone } from "./tone";

export const VERDICT_TONES: Record<Verdict["verdict"], Tone> = {
  pass: "good",
  partial: "warn",
  fail: "bad",
  blocked: "bad",
  escalate: "warn",
};

export function VerdictBadge({ verdict }: Pick<Verdict, "verdict">): ReactNode {
  return <Badge tone={VERDICT_TONES[verdict]}>{verdict}</Badge>;
}
