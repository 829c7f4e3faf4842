import { z } from "zod";
import { linksMadeBy, revokeLink } from "@/lib/auth/links";
import { type Account, findAccount, toPerson } from "@/lib/auth/users";
import { type Caller, type Person, roleSchema } from "@/lib/domain/people";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { statesWithTurn } from "@/lib/domain/task/states";
import { audit } from "@/lib/store/audit";
import { type Transaction, transaction } from "@/lib/store/database";
import { applyCommand, loadTask } from "@/lib/store/tasks";
import { requireAdmin } from "./admin";

export const personChangeSchema = z.strictObject({ role: roleSchema, disabled: z.boolean() }).partial();

export async function changePerson(admin: Caller, email: string, body: unknown): Promise<Person> {
  const by = requireAdmin(admin);
  const change = parseInput(personChangeSchema, body);
  return transaction(async (tx) => {
    const account = await findAccount(tx, email);
    if (!account) throw new Fault("missing.user", `Nobody here has the address ${email}.`);
    const wasDisabled = account.disabledAt !== null;
    const { role = account.role, disabled = wasDisabled } = change;
    if (role !== account.role) {
      await tx.user.update({ where: { id: account.id }, data: { role } });
      await audit(tx, by, "role.changed", account.email, { role: account.role }, { role });
    }
    if (disabled !== wasDisabled) {
      await (disabled
        ? disable(tx, account)
        : tx.user.update({ where: { id: account.id }, data: { disabledAt: null } }));
      await audit(tx, by, disabled ? "user.disabled" : "user.enabled", account.email, null, null);
    }
    if (account.role === "admin" && (disabled || role !== "admin")) await retireAdmin(tx, by, account);
    if (disabled || role === "viewer") await unassign(tx, admin, account);
    return toPerson({ ...account, role });
  });
}

/** Nothing of this comes back when they are enabled again. */
async function disable(tx: Transaction, { id, email }: Account): Promise<void> {
  await tx.user.update({ where: { id }, data: { disabledAt: new Date(), sessionEpoch: { increment: 1 } } });
  await tx.token.deleteMany({ where: { userId: id } });
  await tx.card.deleteMany({ where: { userId: id } });
  await tx.invitation.deleteMany({ where: { email } });
}

/** They have seen the links that they made, and could come back in through one. */
async function retireAdmin(tx: Transaction, by: string, { id, email }: Account): Promise<void> {
  if ((await tx.user.count({ where: { role: "admin", disabledAt: null } })) === 0) {
    throw new Fault("conflict.last_admin", `${email} is the last admin; make someone else an admin first.`);
  }
  for (const link of await linksMadeBy(tx, id)) await revokeLink(tx, by, link);
}

/** A task must not wait for someone who can do nothing about it. */
async function unassign(tx: Transaction, by: Caller, { id }: Account): Promise<void> {
  const where = { state: { notIn: statesWithTurn("final") }, data: { contains: id } };
  for (const row of await tx.task.findMany({ where, select: { id: true } })) {
    const { assignee } = await loadTask(tx, row.id);
    if (assignee?.id === id) await applyCommand(tx, row.id, { type: "assign", by, to: null });
  }
}
