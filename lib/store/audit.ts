import type { Transaction } from "./database";

/**
 * Records a change to settings or people, in the transaction that makes it. `action` is `thing.verbed`; `before` and
 * `after` hold the fields that changed, or null where the thing did not exist. Admins read them, so pass no secret.
 */
export async function audit(
  tx: Transaction,
  by: string,
  action: string,
  subject: string,
  before: object | null,
  after: object | null,
): Promise<void> {
  const sides = { before: before && JSON.stringify(before), after: after && JSON.stringify(after) };
  await tx.auditEntry.create({ data: { by, action, subject, ...sides } });
}

/** Whoever can run the command line on the data folder is an admin, and has no name. */
export const COMMAND_LINE = "The command line";

/** A person as the `by` of an entry. Names repeat, and addresses do not. */
export function auditName({ name, email }: { name: string; email: string }): string {
  return `${name} <${email}>`;
}
