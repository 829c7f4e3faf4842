import { isSignedAcceptance } from "@/lib/attest/passkey";
import type { Decision } from "@/lib/domain/approvals/decision";
import { needsPasskey } from "@/lib/domain/approvals/passkey";
import { Fault } from "@/lib/domain/reasons";
import { damageReason } from "@/lib/domain/review/finalizer";
import { database } from "@/lib/store/database";
import { damagedEvidence } from "@/lib/store/evidence";
import type { Project } from "@/workers/steps/project";

/** Throws unless what the acceptance rests on is still whole. */
export async function lastCheck({ step: { task } }: Project): Promise<void> {
  const damaged = await damagedEvidence(task);
  const { code, message } = damageReason(damaged);
  if (damaged.length > 0) throw new Fault(code, message);
  if (needsPasskey(task, "acceptance")) for (const made of task.acceptances) await requirePasskey(task.id, made);
}

/** Removing a passkey, as one does when it is stolen, withdraws what it signed and has not landed. */
async function requirePasskey(taskId: string, made: Decision): Promise<void> {
  const { by, passkey } = made;
  const where = passkey && { id: passkey.assertion.id, userId: by.id, publicKey: passkey.publicKey };
  const isTheirs = where && (await (await database()).passkey.count({ where })) === 1;
  if (isTheirs && (await isSignedAcceptance({ ...made, taskId }))) return;
  const cause = `The acceptance by ${by.name} is not signed by a passkey that they still have`;
  throw new Fault("landing.passkey", `${cause}; grant another round, which is then accepted anew.`);
}
