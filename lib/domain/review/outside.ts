import type { Of } from "../task/commands";
import { moved, type Outcome, type TaskEvent } from "../task/events";
import type { Task } from "../task/task";
import { oneLine } from "../text";
import { sendBack } from "./finalizer";

/** Another system's word on the coder's receipt. */
export interface ReceiptCheck {
  /** The owner of the token that it came with. */
  checker: string;
  approved: boolean;
  reason: string;
  diffSha: string;
  acceptorId?: string;
}

export function afterCompleteReceipt({ contract }: Task): TaskEvent[] {
  return contract?.rules.outside.receipt
    ? [{ type: "waited", why: "Waiting for the outside check of the receipt." }]
    : [moved("REVIEWING")];
}

export function checkReceipt(task: Task, command: Of<"check-receipt">): Outcome {
  const { checker, approved, reason, diffSha, acceptorId } = command;
  if (diffSha !== task.sealed?.diffSha) {
    return { code: "conflict.stale", message: `${task.id} now has another diff, ${task.sealed?.diffSha}.` };
  }
  const next = approved
    ? [moved("REVIEWING")]
    : sendBack(task, { kind: "receipt", gaps: [reason] }, oneLine(reason, 600));
  return [{ type: "receipt-checked", checker, approved, reason, diffSha, acceptorId }, ...next];
}
