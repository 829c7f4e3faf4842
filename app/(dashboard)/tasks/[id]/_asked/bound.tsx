import type { ReactNode } from "react";
import { Hash } from "@/app/_ui/hash";
import { Properties } from "@/app/_ui/prose";
import { bindingOf } from "@/lib/domain/approvals/binding";
import type { Gate } from "@/lib/domain/approvals/decision";
import type { Task } from "@/lib/domain/task/task";

/** What a decision at this gate is bound to. */
export function Bound({ task, gate }: { task: Task; gate: Gate }): ReactNode {
  const { diffSha, subjectSha } = bindingOf(task, gate);
  return (
    <Properties
      rows={{
        Target: task.base && (
          <>
            {task.base.branch} at <Hash value={task.base.commit} label="base commit" />
          </>
        ),
        "Diff SHA": <Hash value={diffSha} label="diff SHA" />,
        "Subject SHA": <Hash value={subjectSha} label="subject SHA" />,
      }}
    />
  );
}
