import type { PublicKeyCredentialCreationOptionsJSON, RegistrationResponseJSON } from "@simplewebauthn/server";
import { z } from "zod";
import { issueChallenge, PROMPT_MS, spendChallenge } from "@/lib/auth/passkeys/challenges";
import { requireConfirmation, type Visit } from "@/lib/auth/passkeys/confirm";
import { credentialsOf } from "@/lib/auth/passkeys/requests";
import { requireSite } from "@/lib/auth/passkeys/site";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { oneLine } from "@/lib/domain/text";
import { audit, auditName } from "@/lib/store/audit";
import { transaction } from "@/lib/store/database";

const MOST_PASSKEYS = 20;

/** Ed25519, ES256 and RS256. */
const ALGORITHMS = [-8, -7, -257];

const detailsSchema = z.object({
  name: z.string().transform((name) => oneLine(name, 60) || "Passkey"),
  transports: z
    .array(z.string().regex(/^[a-z-]{1,20}$/))
    .max(10)
    .default([]),
});

/** The challenge is the permission to add one, so only someone who has confirmed who they are gets it. */
export async function beginEnrolment(
  visit: Visit,
  confirmation: unknown,
): Promise<PublicKeyCredentialCreationOptionsJSON> {
  const { person, origin } = visit;
  const [rpID, excludeCredentials] = [requireSite(origin), await credentialsOf(person)];
  if (excludeCredentials.length >= MOST_PASSKEYS) {
    throw new Fault("limit.passkeys", `An account holds at most ${MOST_PASSKEYS} passkeys; remove one first.`);
  }
  await requireConfirmation(visit, confirmation);
  const { generateRegistrationOptions } = await import("@simplewebauthn/server");
  return generateRegistrationOptions({
    rpID,
    rpName: "Countersign",
    userID: new TextEncoder().encode(person.id),
    userName: person.email,
    userDisplayName: person.name,
    challenge: new Uint8Array(Buffer.from(await issueChallenge("enrol", person.id), "base64url")),
    timeout: PROMPT_MS,
    excludeCredentials,
    authenticatorSelection: { residentKey: "required", userVerification: "required" },
    supportedAlgorithmIDs: ALGORITHMS,
  });
}

export async function addPasskey(
  { person, origin }: Visit,
  label: string,
  response: RegistrationResponseJSON,
): Promise<void> {
  const { verifyRegistrationResponse } = await import("@simplewebauthn/server");
  const outcome = await verifyRegistrationResponse({
    response,
    expectedChallenge: spendChallenge("enrol", person.id),
    expectedOrigin: origin,
    expectedRPID: requireSite(origin),
    requireUserVerification: true,
    supportedAlgorithmIDs: ALGORITHMS,
  }).catch(() => null);
  if (!outcome?.verified) {
    throw new Fault("forbidden.passkey", "The new passkey could not be checked, or its prompt expired; try again.");
  }
  const { id, publicKey, counter, ...credential } = outcome.registrationInfo.credential;
  const { name, transports } = parseInput(detailsSchema, { ...credential, name: label });
  const key = { publicKey: Buffer.from(publicKey).toString("base64url"), counter, transports: transports.join(" ") };
  await transaction(async (tx) => {
    if (await tx.passkey.findUnique({ where: { id } })) {
      throw new Fault("conflict.passkey", "That passkey has been added already.");
    }
    await tx.passkey.create({ data: { id, userId: person.id, name, ...key } });
    await audit(tx, auditName(person), "passkey.added", person.email, null, { name, id });
  });
}

/** It takes a passkey too, or else whoever knew the password could remove the last one and add their own. */
export async function removePasskey(visit: Visit, id: string, confirmation: unknown): Promise<void> {
  const { person } = visit;
  const isTheirs = (await credentialsOf(person)).some((credential) => credential.id === id);
  if (!isTheirs) throw new Fault("missing.passkey", "You have no such passkey; reload the page.");
  await requireConfirmation(visit, confirmation);
  await transaction(async (tx) => {
    const { name } = await tx.passkey.delete({ where: { id } });
    await audit(tx, auditName(person), "passkey.removed", person.email, { name, id }, null);
  });
}
