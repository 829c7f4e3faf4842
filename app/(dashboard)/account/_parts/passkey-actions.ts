"use server";

import type { PublicKeyCredentialCreationOptionsJSON, RegistrationResponseJSON } from "@simplewebauthn/server";
import { type Answer, answer } from "@/app/_server/answer";
import { currentOrigin, currentPerson } from "@/lib/auth/caller";
import { type Confirmation, confirmationRequest, type Visit } from "@/lib/auth/passkeys/confirm";
import type { RequestOptions } from "@/lib/auth/passkeys/requests";
import { signedInAt } from "@/lib/auth/session";
import { addPasskey, beginEnrolment, removePasskey } from "@/lib/commands/people/manage-passkeys";
import { Fault } from "@/lib/domain/reasons";

export async function askToConfirm(): Promise<Answer<RequestOptions | null>> {
  return answer(thisVisit().then(confirmationRequest));
}

export async function askToEnrol(confirmation: Confirmation): Promise<Answer<PublicKeyCredentialCreationOptionsJSON>> {
  return answer(thisVisit().then((visit) => beginEnrolment(visit, confirmation)));
}

export async function enrol(name: string, response: RegistrationResponseJSON): Promise<Answer<void>> {
  return answer(thisVisit().then((visit) => addPasskey(visit, name, response)));
}

export async function remove(id: string, confirmation: Confirmation): Promise<Answer<void>> {
  return answer(thisVisit().then((visit) => removePasskey(visit, id, confirmation)));
}

async function thisVisit(): Promise<Visit> {
  const person = await currentPerson();
  if (!person) throw new Fault("auth.required", "You are signed out; reload the page to sign in again.");
  return { person, origin: await currentOrigin(), signedInAt: await signedInAt() };
}
