import { database } from "@/lib/store/database";
import { forgetFailures, LOCKOUT_MINUTES, spendAttempt } from "./failures";
import { passwordMatches } from "./passwords";
import { type Admitted, admitted, canonicalEmail, findAccount } from "./users";

export const TOO_MANY_ATTEMPTS = `Too many failed attempts; wait up to ${LOCKOUT_MINUTES} minutes, then try again.`;

/** An address with no account is limited, timed and answered just as a wrong password is. */
export async function checkCredentials(
  email: string,
  password: string,
  clientAddress: string,
): Promise<Admitted | "wrong" | "disabled" | "limited"> {
  const account = canonicalEmail(email);
  // Every attempt counts as a failure until it succeeds, so that guesses made in parallel are limited too.
  if (!(await spendAttempt(account, clientAddress))) return "limited";
  const user = await findAccount(await database(), email);
  const matches = await passwordMatches(user?.passwordHash ?? undefined, password);
  if (!user || !matches) return "wrong";
  await forgetFailures(account, clientAddress);
  return user.disabledAt ? "disabled" : admitted(user);
}

/** Whoever forgot their password has likely used up their attempts. */
export async function forgiveFailures(email: string): Promise<void> {
  await forgetFailures(email);
}
