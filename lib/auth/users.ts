import { randomUUID } from "node:crypto";
import { z } from "zod";
import { type Person, roleSchema } from "@/lib/domain/people";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { type Transaction, transaction } from "@/lib/store/database";
import { hashPassword, passwordSchema } from "./passwords";

// The name and the address go into `Approved-by: Name <address>`, where neither may end the other or the line.
const newUserSchema = z.object({
  email: z
    .string()
    .transform(canonicalEmail)
    .pipe(z.email({ pattern: z.regexes.html5Email, error: "expected an address such as name@example.com" }).max(254)),
  name: z
    .string()
    .trim()
    .max(100, "use at most 100 characters")
    .regex(/^[^<>\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]*$/u, "use no line breaks, control characters or angle brackets")
    .optional(),
  role: roleSchema,
  password: passwordSchema,
});
export type NewUser = z.input<typeof newUserSchema>;

type UserRow = Record<keyof Person, string> & { passwordHash: string | null };

export async function createUser(user: NewUser): Promise<Person> {
  const row = await prepareUser(user);
  return transaction((tx) => insertUser(tx, row));
}

/** The checks and the slow hash, which have no place in a transaction. */
export async function prepareUser(user: NewUser): Promise<UserRow> {
  const { email, name, role, password } = parseInput(newUserSchema, user);
  const passwordHash = await hashPassword(password);
  return { id: randomUUID(), email, name: name || email.slice(0, email.indexOf("@")), role, passwordHash };
}

export async function insertUser(tx: Transaction, row: UserRow): Promise<Person> {
  if (await findUser(tx, row.email)) {
    throw new Fault("conflict.email", `${row.email} already has an account; sign in with it, or use another address.`);
  }
  return toPerson(await tx.user.create({ data: row }));
}

export async function findUser(db: Transaction, email: string): Promise<UserRow | null> {
  const address = newUserSchema.shape.email.safeParse(email);
  return address.success ? db.user.findUnique({ where: { email: address.data } }) : null;
}

export function toPerson({ id, name, email, role }: UserRow): Person {
  return { id, name, email, role: roleSchema.parse(role) };
}

export function canonicalEmail(email: string): string {
  return email.trim().toLowerCase();
}
