import { Fault } from "@/lib/domain/reasons";
import { damageReason } from "@/lib/domain/review/finalizer";
import { damagedEvidence } from "@/lib/store/evidence";
import type { Project } from "@/workers/steps/project";

/** Throws unless what the acceptance rests on is still whole. */
export async function lastCheck({ step }: Project): Promise<void> {
  const damaged = await damagedEvidence(step.task);
  const { code, message } = damageReason(damaged);
  if (damaged.length > 0) throw new Fault(code, message);
}
