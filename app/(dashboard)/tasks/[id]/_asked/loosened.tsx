import type { ReactNode } from "react";
import { Fact } from "@/app/_ui/mark";
import { Names, Statement } from "@/app/_ui/prose";
import type { TaskRecord } from "@/lib/queries/task-record";
import { looseningsOf } from "./loosenings";

/** Every card leads with this. */
export function Loosened({ record }: { record: TaskRecord }): ReactNode {
  const loosenings = looseningsOf(record);
  if (loosenings.length === 0) return null;
  return (
    <ul aria-label="Loosened rules" className="space-y-2 bg-warn/7 px-4 py-3">
      {loosenings.map(({ title, why, names }) => (
        <Fact key={title} tone="warn">
          <strong className="font-semibold">{title}.</strong> {why && <Statement text={why} />}
          {names && <Names items={names} />}
        </Fact>
      ))}
    </ul>
  );
}
