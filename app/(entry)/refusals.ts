import { TOO_MANY_ATTEMPTS } from "@/lib/auth/credentials";
import type { TurnedAway } from "@/lib/auth/identities";

const WORDS = new Map(
  Object.entries({
    credentials: "The email or the password is wrong.",
    passkey: "That passkey is not one of an account here, or its prompt expired; try again, or use another way in.",
    rate_limited: TOO_MANY_ATTEMPTS,
    disabled: "Your account is disabled; an admin can enable it again.",
    uninvited:
      "No verified address of that account is invited here; ask an admin to invite you, or use another account.",
    unverified: "The provider has not verified an email address for that account; verify yours there, then try again.",
    bound:
      "Your address is linked to another account at that provider; use that one, or ask an admin for a reset link.",
  } satisfies Record<TurnedAway | "credentials" | "passkey" | "rate_limited", string>),
);

/** The code may come from the address bar, so it is never shown itself. */
export function refusalWords(code: string): string {
  return (
    WORDS.get(code) ??
    "Signing in with the provider was cancelled or failed; try again, or ask an admin to look in the server's log."
  );
}
