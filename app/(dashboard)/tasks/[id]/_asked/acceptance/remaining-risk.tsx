import type { ReactNode } from "react";
import { Fact } from "@/app/_ui/mark";
import { Statement } from "@/app/_ui/prose";
import { waiversNeeded } from "@/lib/domain/approvals/gates";
import type { TaskRecord } from "@/lib/queries/task-record";
import { Findings } from "../../_evidence/findings";
import { CoderReceipt } from "../../_evidence/receipt";
import { Bound } from "../bound";

export function RemainingRisk({ task, receipt, withheld }: TaskRecord): ReactNode {
  const waivers = waiversNeeded(task);
  const open = task.findings.filter(({ status }) => status === "open");
  return (
    <div className="space-y-3">
      <Bound task={task} gate="acceptance" />
      {waivers.length > 0 && (
        <ul className="space-y-2">
          {waivers.map(({ id, message }) => (
            <Fact key={id} tone="warn">
              <span className="font-medium">Needs your written waiver.</span> <Statement text={message} />
            </Fact>
          ))}
        </ul>
      )}
      {open.length > 0 ? (
        <Findings findings={open} page={task.profile === "read" ? undefined : ""} />
      ) : (
        <p className="text-muted">The reviewer left no finding open.</p>
      )}
      {withheld && <p className="text-muted">The coder's own account is withheld until you have decided.</p>}
      {receipt && <CoderReceipt receipt={receipt} />}
    </div>
  );
}
