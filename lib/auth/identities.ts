import type { SignInProvider } from "@/lib/config/sign-in";
import { audit, auditName } from "@/lib/store/audit";
import { type Transaction, transaction } from "@/lib/store/database";
import { type Account, type Admitted, admitted, emailSchema, findAccount, insertUser, nameSchema } from "./users";

/** What a provider says of whoever signed in there. */
export interface Claims {
  subject: string;
  name?: string | null;
  /** Best first. */
  verifiedEmails: string[];
}

export type TurnedAway = "unverified" | "uninvited" | "disabled" | "bound";

/**
 * An address finds the account or the invitation once. From then on only the subject counts, because a provider may
 * give the address to someone else.
 */
export function admitIdentity(
  { issuer, name: through }: Pick<SignInProvider, "issuer" | "name">,
  { subject, name, verifiedEmails }: Claims,
): Promise<Admitted | TurnedAway> {
  const identity = { provider: issuer, subject };
  const emails = verifiedEmails.flatMap((email) => emailSchema.safeParse(email).data ?? []);
  return transaction(async (tx) => {
    const known = await tx.identity.findUnique({ where: { provider_subject: identity }, select: { user: true } });
    if (known) return known.user.disabledAt ? "disabled" : admitted(known.user);
    if (emails.length === 0) return "unverified";
    const account = await accountFor(tx, emails, nameSchema.safeParse(name).data);
    if (!account) return "uninvited";
    if (account.disabledAt) return "disabled";
    if (await tx.identity.findFirst({ where: { provider: issuer, userId: account.id } })) return "bound";
    await tx.identity.create({ data: { ...identity, userId: account.id } });
    await audit(tx, auditName(account), "identity.bound", through, null, null);
    return admitted(account);
  });
}

async function accountFor(tx: Transaction, emails: string[], name: string | undefined): Promise<Account | null> {
  for (const email of emails) {
    const account = await findAccount(tx, email);
    if (account) return account;
  }
  const invitation = await tx.invitation.findFirst({ where: { email: { in: emails }, expiresAt: { gt: new Date() } } });
  if (!invitation?.role) return null;
  const { email, role } = invitation;
  const account = await insertUser(tx, { email, name, role, passwordHash: null });
  await audit(tx, auditName(account), "invitation.accepted", email, null, { role });
  return account;
}
