import { forgiveFailures } from "@/lib/auth/credentials";
import { type IssuedLink, issueLink, requireLink } from "@/lib/auth/links";
import { hashNewPassword } from "@/lib/auth/passwords";
import { replacePassword, requireUser, toPerson } from "@/lib/auth/users";
import type { Person } from "@/lib/domain/people";
import { audit, auditName } from "@/lib/store/audit";
import { transaction } from "@/lib/store/database";
import { type Admin, requireAdmin } from "./admin";

/** The old password works until the link is used. */
export async function issueReset(admin: Admin, address: string, origin: string): Promise<IssuedLink> {
  const by = requireAdmin(admin);
  return transaction(async (tx) => {
    const { email } = await requireUser(tx, address);
    await audit(tx, by, "reset.created", email, null, null);
    return issueLink(tx, { email, role: null, maker: "via" in admin ? admin : undefined }, origin);
  });
}

/** It also forgets their passkeys and their GitHub and OIDC accounts, which may be what they lost. */
export async function resetPassword(token: string, password: string): Promise<Person> {
  await requireLink("reset", token);
  const passwordHash = await hashNewPassword(password);
  const person = await transaction(async (tx) => {
    const account = await requireUser(tx, (await requireLink("reset", token, tx)).email);
    await replacePassword(tx, account, passwordHash);
    await tx.identity.deleteMany({ where: { userId: account.id } });
    const { count } = await tx.passkey.deleteMany({ where: { userId: account.id } });
    await audit(tx, auditName(account), "password.reset", account.email, count ? { passkeys: count } : null, null);
    return toPerson(account);
  });
  await forgiveFailures(person.email);
  return person;
}
