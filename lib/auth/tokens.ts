import type { Person } from "@/lib/domain/people";
import { audit, COMMAND_LINE } from "@/lib/store/audit";
import { database, transaction } from "@/lib/store/database";
import { fingerprint, newSecret } from "./secrets";
import { requireUser, toPerson } from "./users";

/** An API token that acts as this user. Only its hash is kept, so it can be shown just this once. */
export function createToken(email: string): Promise<string> {
  return transaction(async (tx) => {
    const user = await requireUser(tx, email);
    const token = `cs_${newSecret()}`;
    await tx.token.create({ data: { hash: fingerprint(token), userId: user.id } });
    await audit(tx, COMMAND_LINE, "token.created", user.email, null, null);
    return token;
  });
}

export async function ownerOfToken(token: string): Promise<Person | null> {
  const row = await (await database()).token.findUnique({
    where: { hash: fingerprint(token) },
    select: { user: true },
  });
  return row && !row.user.disabledAt ? toPerson(row.user) : null;
}
