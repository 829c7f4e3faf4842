import { database } from "@/lib/store/database";
import { fingerprint, newSecret } from "../secrets";

export const PROMPT_MS = 5 * 60_000;

/** A challenge is good only for what it was issued for. */
type Purpose = "sign-in" | "confirm" | "enrol";

export async function issueChallenge(purpose: Purpose, userId: string | null): Promise<string> {
  const [db, challenge] = [await database(), newSecret()];
  await db.challenge.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  const expiresAt = new Date(Date.now() + PROMPT_MS);
  await db.challenge.create({ data: { hash: fingerprint(`${purpose} ${challenge}`), userId, expiresAt } });
  return challenge;
}

/** Gives a check that holds once for each challenge that was issued. */
export function spendChallenge(purpose: Purpose, userId: string | null): (challenge: string) => Promise<boolean> {
  return async (challenge) => {
    const where = { hash: fingerprint(`${purpose} ${challenge}`), userId, expiresAt: { gt: new Date() } };
    return (await (await database()).challenge.deleteMany({ where })).count === 1;
  };
}
