import { checkAssertion } from "@/lib/attest/passkey";
import type { Assertion, PasskeyProof } from "@/lib/domain/approvals/passkey";
import type { Person } from "@/lib/domain/people";
import { Fault } from "@/lib/domain/reasons";
import { database, type Transaction } from "@/lib/store/database";
import { requireSite } from "./site";

type Challenge = Parameters<typeof checkAssertion>[1];

export interface Signature {
  userId: string;
  counter: number;
  proof: Omit<PasskeyProof, "nonce">;
}

/** With no `person`, it may be anyone's. */
export async function requireSignature(
  person: Person | null,
  assertion: Assertion,
  challenge: Challenge,
  origin: string,
): Promise<Signature> {
  requireSite(origin);
  const passkey = await (await database()).passkey.findFirst({ where: { id: assertion.id, userId: person?.id } });
  if (!passkey)
    throw new Fault("forbidden.passkey", "That passkey is not one of yours; use one that your account lists.");
  const proof = { assertion, origin, publicKey: passkey.publicKey };
  const checked = await checkAssertion(proof, challenge);
  if (checked) return { userId: passkey.userId, proof, ...checked };
  throw new Fault("forbidden.passkey", "The passkey signed something else, or its prompt expired; try again.");
}

/** A count that does not rise gives away a copy of the key. Synced passkeys do not count, and always say 0. */
export async function countSignature(tx: Transaction, { proof, counter }: Signature): Promise<void> {
  const where = { id: proof.assertion.id, counter: counter === 0 ? 0 : { lt: counter } };
  if ((await tx.passkey.updateMany({ where, data: { counter, lastUsedAt: new Date() } })).count === 1) return;
  throw new Fault("forbidden.passkey", "This passkey was removed, or a copy of it has signed since; use another.");
}
