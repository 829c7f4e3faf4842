import { RateLimiterMemory } from "rate-limiter-flexible";
import { perProcess } from "@/lib/config/per-process";
import { database } from "@/lib/store/database";
import { passwordMatches } from "./passwords";
import { fingerprint } from "./secrets";
import { type Admitted, admitted, canonicalEmail, findAccount } from "./users";

const LOCKOUT_MINUTES = 15;
export const TOO_MANY_ATTEMPTS = `Too many failed attempts; wait up to ${LOCKOUT_MINUTES} minutes, then try again.`;

const failures = perProcess("signInFailures", () => ({
  byAddress: new RateLimiterMemory({ points: 50, duration: LOCKOUT_MINUTES * 60 }),
  byAccount: new RateLimiterMemory({ points: 10, duration: LOCKOUT_MINUTES * 60 }),
}));

/** An address with no account is limited, timed and answered just as a wrong password is. */
export async function checkCredentials(
  email: string,
  password: string,
  clientAddress: string,
): Promise<Admitted | "wrong" | "disabled" | "limited"> {
  const account = fingerprint(canonicalEmail(email));
  // Every attempt counts as a failure until it succeeds, so that guesses made in parallel are limited too.
  const allowed = (await spend(failures.byAddress, clientAddress)) && (await spend(failures.byAccount, account));
  if (!allowed) return "limited";
  const user = await findAccount(await database(), email);
  const matches = await passwordMatches(user?.passwordHash ?? undefined, password);
  if (!user || !matches) return "wrong";
  await Promise.all([failures.byAddress.reward(clientAddress), failures.byAccount.delete(account)]);
  return user.disabledAt ? "disabled" : admitted(user);
}

/** Whoever forgot their password has likely used up their attempts. */
export async function forgiveFailures(email: string): Promise<void> {
  await failures.byAccount.delete(fingerprint(email));
}

function spend(limiter: RateLimiterMemory, key: string): Promise<boolean> {
  return limiter.consume(key).then(
    () => true,
    () => false,
  );
}
