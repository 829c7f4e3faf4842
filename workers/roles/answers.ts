import type { Reason, Refusal } from "@/lib/domain/reasons";
import type { ToolAnswer } from "@/workers/agents/tools";

export function ok(next: string, more: object = {}): ToolAnswer {
  return { status: "ok", reasons: [], next, ...more };
}

export function refused(faults: readonly (Reason | Refusal)[], more: object = {}): ToolAnswer {
  const reasons = faults.map((fault) => ({
    code: fault.code,
    message: "next" in fault ? `${fault.message} ${fault.next}` : fault.message,
  }));
  return { status: "refused", reasons, ...more };
}

export const END_TURN = "End your turn now.";
