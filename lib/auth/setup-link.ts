import { databaseUrl } from "@/lib/config/environment";
import type { Person } from "@/lib/domain/people";
import { Fault } from "@/lib/domain/reasons";
import { audit, auditName } from "@/lib/store/audit";
import { database, type Transaction, transaction } from "@/lib/store/database";
import { fingerprint, newSecret } from "./secrets";
import { insertUser, type NewUser, prepareUser, toPerson } from "./users";

const PREFIX = "setup-token ";
const ALL_LINKS = { where: { key: { startsWith: PREFIX } } };

/**
 * The token of the link that creates the first admin, or null once there is one. It voids earlier links, but not on
 * Postgres, where each of several web processes prints its own.
 */
export function createSetupToken(): Promise<string | null> {
  return transaction(async (tx) => {
    if (await hasAdmin(tx)) return null;
    const token = newSecret();
    if (!databaseUrl()) await tx.setting.deleteMany(ALL_LINKS);
    await tx.setting.create({ data: { key: PREFIX + fingerprint(token), value: "" } });
    return token;
  });
}

export async function needsSetup(): Promise<boolean> {
  return !(await hasAdmin(await database()));
}

/** Creates the first admin and spends the link. Refused input leaves the link as it was. */
export async function completeSetup(token: string, admin: Omit<NewUser, "role">): Promise<Person> {
  await checkLink(await database(), token);
  const row = await prepareUser({ ...admin, role: "admin" });
  return transaction(async (tx) => {
    await checkLink(tx, token);
    await tx.setting.deleteMany(ALL_LINKS);
    const person = toPerson(await insertUser(tx, row));
    await audit(tx, auditName(person), "user.added", person.email, null, { role: person.role });
    return person;
  });
}

async function checkLink(db: Transaction, token: string): Promise<void> {
  if (await hasAdmin(db)) throw new Fault("forbidden.setup_done", "The admin account already exists; sign in instead.");
  if ((await db.setting.count({ where: { key: PREFIX + fingerprint(token) } })) > 0) return;
  throw new Fault(
    "forbidden.setup_link",
    "This setup link is not valid; open the one that Countersign printed when it last started.",
  );
}

async function hasAdmin(db: Transaction): Promise<boolean> {
  return (await db.user.count({ where: { role: "admin" } })) > 0;
}
