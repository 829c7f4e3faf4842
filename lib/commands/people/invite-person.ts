import { z } from "zod";
import { type IssuedLink, issueLink, revokeLink } from "@/lib/auth/links";
import { emailSchema, findAccount } from "@/lib/auth/users";
import { type Caller, roleSchema } from "@/lib/domain/people";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { textSchema } from "@/lib/domain/text";
import { audit } from "@/lib/store/audit";
import { transaction } from "@/lib/store/database";
import { requireAdmin } from "./admin";

export const invitationSchema = z.strictObject({ email: emailSchema, role: roleSchema });

/** `origin` is where the admin has the dashboard open; the link goes there unless there is a public URL. */
export async function invitePerson(admin: Caller, body: unknown, origin: string): Promise<IssuedLink> {
  const by = requireAdmin(admin);
  const { email, role } = parseInput(invitationSchema, body);
  return transaction(async (tx) => {
    if (await findAccount(tx, email)) {
      throw new Fault("conflict.email", `${email} already has an account; change it in the list of people.`);
    }
    await audit(tx, by, "invitation.created", email, null, { role });
    return issueLink(tx, { email, role, maker: admin }, origin);
  });
}

/** It revokes a reset link too. */
export async function revokeInvitation(admin: Caller, id: string): Promise<void> {
  const by = requireAdmin(admin);
  await transaction(async (tx) => {
    const link = await tx.invitation.findUnique({ where: { id: parseInput(textSchema(100), id) } });
    if (!link) throw new Fault("missing.link", "This link was used or revoked already; reload the page.");
    await revokeLink(tx, by, link);
  });
}
