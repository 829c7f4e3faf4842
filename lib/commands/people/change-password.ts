import { checkCredentials, TOO_MANY_ATTEMPTS } from "@/lib/auth/credentials";
import { hashNewPassword } from "@/lib/auth/passwords";
import { replacePassword, requireUser } from "@/lib/auth/users";
import type { Caller } from "@/lib/domain/people";
import { Fault } from "@/lib/domain/reasons";
import { audit, auditName } from "@/lib/store/audit";
import { transaction } from "@/lib/store/database";
import { requireBrowser } from "./require";

/** Ends every session, the caller's too. Guesses at the current password are limited as at sign-in. */
export async function changePassword(caller: Caller, current: string, password: string): Promise<void> {
  requireBrowser(caller);
  const passwordHash = await hashNewPassword(password);
  const proved = await checkCredentials(caller.email, current, caller.id);
  if (proved === "limited") throw new Fault("limit.attempts", TOO_MANY_ATTEMPTS);
  await transaction(async (tx) => {
    const account = await requireUser(tx, caller.email);
    if (typeof proved === "string" || proved.sessionEpoch !== account.sessionEpoch) {
      throw new Fault("forbidden.password", "The current password is wrong.");
    }
    await replacePassword(tx, account, passwordHash);
    await audit(tx, auditName(account), "password.changed", account.email, null, null);
  });
}
