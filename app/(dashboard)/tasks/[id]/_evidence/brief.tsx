import type { ReactNode } from "react";
import { Markdown } from "@/app/_ui/markdown";
import { openGate } from "@/lib/domain/approvals/gates";
import type { TaskRecord } from "@/lib/queries/task-record";
import { Card } from "../_asked/card";
import { Terms } from "../_asked/planning/terms";
import { Conversation } from "./conversation";
import { CoderReceipt } from "./receipt";

/** What was asked for, and what was made of it, unless the card above shows that already. */
export function Brief({ task, plan, receipt }: TaskRecord): ReactNode {
  const onCard = openGate(task) === "proposal" || openGate(task) === "contract";
  return (
    <>
      <div className="panel p-4">
        <Conversation task={task} />
      </div>
      {receipt && openGate(task) !== "acceptance" && (
        <div className="panel p-4">
          <CoderReceipt receipt={receipt} />
        </div>
      )}
      {task.proposal && !onCard && (
        <Card title="Proposal">
          <Terms task={task} proposal={task.proposal} />
        </Card>
      )}
      {plan && !onCard && (
        <Card title="Plan">
          <div className="p-4">
            <Markdown text={plan} />
          </div>
        </Card>
      )}
    </>
  );
}
