import { z } from "zod";
import { assertionSchema } from "@/lib/domain/approvals/passkey";
import type { Person } from "@/lib/domain/people";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { database, transaction } from "@/lib/store/database";
import { checkCredentials, TOO_MANY_ATTEMPTS } from "../credentials";
import { requireUser } from "../users";
import { issueChallenge, spendChallenge } from "./challenges";
import { credentialsOf, type RequestOptions, requestOptions } from "./requests";
import { countSignature, requireSignature } from "./signatures";

const RECENT_MINUTES = 5;

const confirmationSchema = z.object({ password: z.string().optional(), assertion: assertionSchema.optional() });
export type Confirmation = z.infer<typeof confirmationSchema>;

/** A person at a page. `signedInAt` is in milliseconds. */
export interface Visit {
  person: Person;
  origin: string;
  signedInAt: number;
}

/** Null for someone who has no passkey. */
export async function confirmationRequest({ person, origin }: Visit): Promise<RequestOptions | null> {
  const credentials = await credentialsOf(person);
  return credentials.length > 0
    ? requestOptions(origin, await issueChallenge("confirm", person.id), credentials)
    : null;
}

/**
 * A passkey is worth no more than what it takes to add one. So changing them takes the strongest thing that the person
 * has: a passkey, else their password, else a fresh sign-in at their provider. A stolen cookie is none of these.
 */
export async function requireConfirmation({ person, origin, signedInAt }: Visit, given: unknown): Promise<void> {
  const { password = "", assertion } = parseInput(confirmationSchema, given);
  if ((await credentialsOf(person)).length > 0) {
    if (!assertion) throw new Fault("forbidden.passkey", "Confirm this with a passkey that you already have.");
    const signature = await requireSignature(person, assertion, spendChallenge("confirm", person.id), origin);
    return transaction((tx) => countSignature(tx, signature));
  }
  if ((await requireUser(await database(), person.email)).passwordHash === null) {
    if (Date.now() - signedInAt < RECENT_MINUTES * 60_000) return;
    throw new Fault(
      "forbidden.session",
      `Sign out and in again, then add the passkey within ${RECENT_MINUTES} minutes.`,
    );
  }
  const proved = await checkCredentials(person.email, password, person.id);
  if (proved === "limited") throw new Fault("limit.attempts", TOO_MANY_ATTEMPTS);
  if (typeof proved === "string") throw new Fault("forbidden.password", "The password is wrong.");
}
