import type { Person } from "@/lib/domain/people";
import { Fault } from "@/lib/domain/reasons";
import { database, transaction } from "@/lib/store/database";
import { fingerprint, newSecret } from "./secrets";
import { findUser, toPerson } from "./users";

/** An API token that acts as this user. Only its hash is kept, so it can be shown just this once. */
export function createToken(email: string): Promise<string> {
  return transaction(async (tx) => {
    const user = await findUser(tx, email);
    if (!user) throw new Fault("missing.user", `${email} has no account; create one with "countersign user add".`);
    const token = `cs_${newSecret()}`;
    await tx.token.create({ data: { hash: fingerprint(token), userId: user.id } });
    return token;
  });
}

export async function ownerOfToken(token: string): Promise<Person | null> {
  const row = await (await database()).token.findUnique({
    where: { hash: fingerprint(token) },
    select: { user: true },
  });
  return row && toPerson(row.user);
}
