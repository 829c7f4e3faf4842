import { CircleCheck, CircleMinus, CircleX, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TEXT, type Tone } from "./tone";

const ICONS = { neutral: CircleMinus, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleX };

/** Each tone has a shape of its own, for those who cannot tell the colours apart. */
export function Mark({ tone }: { tone: Tone }): ReactNode {
  const Icon = ICONS[tone];
  return <Icon className={`mt-0.5 ${TEXT[tone]}`} />;
}

/** One line of a checklist. */
export function Fact({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <li className="flex gap-2">
      <Mark tone={tone} />
      <div className="min-w-0 flex-1">{children}</div>
    </li>
  );
}
