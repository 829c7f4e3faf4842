// Counted in the database, so that the limits hold across web processes and restarts.
import { database, type Transaction, transaction } from "@/lib/store/database";
import { fingerprint } from "./secrets";

export const LOCKOUT_MINUTES = 15;
const MOST = { address: 50, account: 10 };

/** False, and nothing is counted, once the account or the client's address has used up its attempts. */
export async function spendAttempt(account: string, address: string): Promise<boolean> {
  const limits = new Map([
    [keyOf("address", address), MOST.address],
    [keyOf("account", account), MOST.account],
  ]);
  // Asked without the lock first, so that a guesser who is shut out holds up nobody's writes.
  if (await isSpent(await database(), limits)) return false;
  return transaction(async (tx) => {
    await tx.signInFailures.deleteMany({ where: { expiresAt: { lte: new Date() } } });
    if (await isSpent(tx, limits)) return false;
    const expiresAt = new Date(Date.now() + LOCKOUT_MINUTES * 60_000);
    for (const key of limits.keys()) {
      const create = { key, count: 1, expiresAt };
      await tx.signInFailures.upsert({ where: { key }, create, update: { count: { increment: 1 } } });
    }
    return true;
  });
}

/** The account starts afresh, and the address gets back the one attempt that succeeded. */
export function forgetFailures(account: string, address?: string): Promise<void> {
  return transaction(async (tx) => {
    await tx.signInFailures.deleteMany({ where: { key: keyOf("account", account) } });
    if (address === undefined) return;
    await tx.signInFailures.updateMany({
      where: { key: keyOf("address", address) },
      data: { count: { decrement: 1 } },
    });
  });
}

async function isSpent(db: Transaction, limits: Map<string, number>): Promise<boolean> {
  const OR = [...limits].map(([key, most]) => ({ key, count: { gte: most } }));
  return (await db.signInFailures.count({ where: { OR, expiresAt: { gt: new Date() } } })) > 0;
}

/** What people type as an address is now and then their password. */
function keyOf(kind: keyof typeof MOST, value: string): string {
  return `${kind} ${fingerprint(value)}`;
}
