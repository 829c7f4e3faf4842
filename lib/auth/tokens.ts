import type { Person, Scope } from "@/lib/domain/people";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { type TokenTerms, tokenTermsSchema } from "@/lib/domain/tokens";
import { audit, COMMAND_LINE } from "@/lib/store/audit";
import { database, transaction } from "@/lib/store/database";
import { fingerprint, newSecret } from "./secrets";
import { requireUser, toPerson } from "./users";

export const MAKE_ANOTHER = 'make one on the API tokens page, or with "countersign token create"';

/** So that reading does not become writing. */
const USE_NOTED_EVERY_MS = 5 * 60_000;

/** An API token that acts as this user. Only its hash is kept, so it can be shown just this once. */
export async function createToken(email: string, terms: TokenTerms = {}, by = COMMAND_LINE): Promise<string> {
  const { name, scopes, days } = parseInput(tokenTermsSchema, terms);
  const expiresAt = days === null ? null : new Date(Date.now() + days * 86_400_000);
  return transaction(async (tx) => {
    const user = await requireUser(tx, email);
    const token = `cs_${newSecret()}`;
    const data = { hash: fingerprint(token), userId: user.id, name, scopes: scopes.join(" "), expiresAt };
    await tx.token.create({ data });
    await audit(tx, by, "token.created", user.email, null, { name, scopes, expires: expiresAt ?? "never" });
    return token;
  });
}

/** Only whoever holds a token can be told that it has expired. */
export async function ownerOfToken(token: string): Promise<(Person & { scopes: Scope[] }) | null> {
  const db = await database();
  const where = { hash: fingerprint(token) };
  const row = await db.token.findUnique({ where, include: { user: true } });
  if (!row || row.user.disabledAt) return null;
  const now = new Date();
  if (row.expiresAt && row.expiresAt <= now) {
    const day = row.expiresAt.toISOString().slice(0, 10);
    throw new Fault("auth.expired", `This API token expired on ${day}; ${MAKE_ANOTHER}.`);
  }
  if (now.getTime() - (row.lastUsedAt?.getTime() ?? 0) > USE_NOTED_EVERY_MS) {
    // A full disk must not stop anyone from reading.
    await db.token.updateMany({ where, data: { lastUsedAt: now } }).catch(() => {});
  }
  return { ...toPerson(row.user), scopes: row.scopes.split(" ") as Scope[] };
}
