import type { ReactNode } from "react";
import { Fact } from "@/app/_ui/mark";
import { Statement } from "@/app/_ui/prose";
import type { TaskRecord } from "@/lib/queries/task-record";
import { Criteria } from "../../_evidence/criteria";

export function Behaviour({ task }: TaskRecord): ReactNode {
  const checks = [...new Set(task.contract?.manualChecks)];
  return (
    <>
      <Criteria task={task} />
      {checks.length > 0 && (
        <ul className="space-y-2">
          {checks.map((check) => (
            <Fact key={check} tone="accent">
              <span className="font-medium">Check by hand:</span> <Statement text={check} />
            </Fact>
          ))}
        </ul>
      )}
    </>
  );
}
