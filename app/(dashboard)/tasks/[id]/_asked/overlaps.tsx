import Link from "next/link";
import type { ReactNode } from "react";
import { revealInProse } from "@/app/_ui/invisible";
import { Fact } from "@/app/_ui/mark";
import { Names, Section } from "@/app/_ui/prose";
import { STATES } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import { count } from "@/lib/domain/text";
import { overlapsOf } from "@/lib/queries/overlaps";

const SHOWN = 5;

export async function Overlaps({ task }: { task: Task }): Promise<ReactNode> {
  const overlaps = await overlapsOf(task);
  if (overlaps.length === 0) return null;
  return (
    <div className="p-4">
      <Section title="Likely overlaps">
        <ul className="space-y-2">
          {overlaps.slice(0, SHOWN).map(({ id, title, state, paths }) => (
            <Fact key={id} tone="neutral">
              <Link href={`/tasks/${id}`} prefetch={false} className="link">
                {revealInProse(title)}
              </Link>{" "}
              <span className="text-muted">· {STATES[state].words}</span>
              <Names items={paths} />
            </Fact>
          ))}
        </ul>
        <p className="text-muted">
          {overlaps.length > SHOWN && `And ${count(overlaps.length - SHOWN, "other task")}. `}
          Whichever lands later is checked and accepted again, or redone if they conflict.
        </p>
      </Section>
    </div>
  );
}
