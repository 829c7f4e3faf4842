import { requireLink } from "@/lib/auth/links";
import { insertUser, type NewUser, prepareUser, toPerson } from "@/lib/auth/users";
import { type Person, roleSchema } from "@/lib/domain/people";
import { audit, auditName } from "@/lib/store/audit";
import { transaction } from "@/lib/store/database";

/** The address and the role are the invitation's. Refused input leaves the link as it was. */
export async function acceptInvitation(token: string, chosen: Pick<NewUser, "name" | "password">): Promise<Person> {
  const { email, role } = await requireLink("invitation", token);
  const row = await prepareUser({ ...chosen, email, role: roleSchema.parse(role) });
  return transaction(async (tx) => {
    await requireLink("invitation", token, tx);
    const account = await insertUser(tx, row);
    await audit(tx, auditName(account), "invitation.accepted", email, null, { role });
    return toPerson(account);
  });
}
