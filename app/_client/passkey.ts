import {
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
  type RegistrationResponseJSON,
  startAuthentication,
  startRegistration,
} from "@simplewebauthn/browser";
import type { Assertion } from "@/lib/domain/approvals/passkey";

/** Browsers word these as a link to the standard. */
const WORDS: Record<string, string> = {
  NotAllowedError: "The passkey prompt was closed, timed out, or found no passkey for this site; try again.",
  InvalidStateError: "That device already holds one of your passkeys; choose another.",
};

export function signWithPasskey(optionsJSON: PublicKeyCredentialRequestOptionsJSON): Promise<Assertion> {
  return startAuthentication({ optionsJSON }).catch(explain);
}

export function createPasskey(optionsJSON: PublicKeyCredentialCreationOptionsJSON): Promise<RegistrationResponseJSON> {
  return startRegistration({ optionsJSON }).catch(explain);
}

function explain(error: Error): never {
  throw new Error(WORDS[error.name] ?? `The browser could not use a passkey: ${error.message}`);
}
