import { randomUUID } from "node:crypto";
import { z } from "zod";
import { type Person, roleSchema } from "@/lib/domain/people";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { audit, COMMAND_LINE } from "@/lib/store/audit";
import { type Transaction, transaction } from "@/lib/store/database";
import type { User } from "@/lib/store/generated/sqlite/client";
import { hashPassword, passwordSchema } from "./passwords";

// The name and the address go into `Approved-by: Name <address>`, where neither may end the other or the line.
export const emailSchema = z
  .string()
  .transform(canonicalEmail)
  .pipe(z.email({ pattern: z.regexes.html5Email, error: "expected an address such as name@example.com" }).max(254));
export const nameSchema = z
  .string()
  .trim()
  .max(100, "use at most 100 characters")
  .regex(/^[^<>\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]*$/u, "use no line breaks, control characters or angle brackets");

const newUserSchema = z.object({
  email: emailSchema,
  name: nameSchema.optional(),
  role: roleSchema,
  password: passwordSchema,
});
export type NewUser = z.input<typeof newUserSchema>;

export type Account = User;
type NewAccount = Pick<Account, "email" | "role" | "passwordHash"> & { name?: string };

/** Someone who has just proved who they are. Their session lasts while their account keeps this epoch. */
export type Admitted = Person & Pick<Account, "sessionEpoch">;

export async function createUser(user: NewUser): Promise<Person> {
  const row = await prepareUser(user);
  return transaction(async (tx) => {
    await audit(tx, COMMAND_LINE, "user.added", row.email, null, { role: row.role });
    return toPerson(await insertUser(tx, row));
  });
}

/** The checks and the slow hash, which have no place in a transaction. */
export async function prepareUser(user: NewUser): Promise<NewAccount> {
  const { password, ...rest } = parseInput(newUserSchema, user);
  return { ...rest, passwordHash: await hashPassword(password) };
}

/** It also spends any invitation to this address. */
export async function insertUser(tx: Transaction, { name, ...row }: NewAccount): Promise<Account> {
  const { email } = row;
  if (await findAccount(tx, email)) {
    throw new Fault("conflict.email", `${email} already has an account; sign in with it, or use another address.`);
  }
  await tx.invitation.deleteMany({ where: { email } });
  return tx.user.create({ data: { ...row, id: randomUUID(), name: name || email.slice(0, email.indexOf("@")) } });
}

/** Ends their sessions, and any reset link. */
export async function replacePassword(tx: Transaction, { id, email }: Account, passwordHash: string): Promise<void> {
  await tx.user.update({ where: { id }, data: { passwordHash, sessionEpoch: { increment: 1 } } });
  await tx.invitation.deleteMany({ where: { email } });
}

/** Never a disabled user. */
export async function findUser(db: Transaction, email: string): Promise<Account | null> {
  const account = await findAccount(db, email);
  return account?.disabledAt ? null : account;
}

/** Disabled or not. */
export async function findAccount(db: Transaction, email: string): Promise<Account | null> {
  const address = emailSchema.safeParse(email);
  return address.success ? db.user.findUnique({ where: { email: address.data } }) : null;
}

export async function requireUser(db: Transaction, email: string): Promise<Account> {
  const account = await findAccount(db, email);
  if (!account) throw new Fault("missing.user", `${email} has no account; create one with "countersign user add".`);
  if (account.disabledAt)
    throw new Fault("conflict.disabled", `${email} is disabled; an admin can enable the account.`);
  return account;
}

export function toPerson({ id, name, email, role }: Account): Person {
  return { id, name, email, role: roleSchema.parse(role) };
}

export function admitted(account: Account): Admitted {
  return { ...toPerson(account), sessionEpoch: account.sessionEpoch };
}

export function canonicalEmail(email: string): string {
  return email.trim().toLowerCase();
}
