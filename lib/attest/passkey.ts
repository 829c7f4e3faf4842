import type { Binding } from "@/lib/domain/approvals/binding";
import { acceptanceChallenge, type PasskeyProof } from "@/lib/domain/approvals/passkey";

/** The authenticator's count of its signatures, if this is a verified user's signature over `challenge`. */
export async function checkAssertion(
  { assertion: { id, response }, origin, publicKey }: Omit<PasskeyProof, "nonce">,
  challenge: string | ((signed: string) => Promise<boolean>),
): Promise<{ counter: number } | null> {
  const { verifyAuthenticationResponse } = await import("@simplewebauthn/server");
  try {
    const { verified, authenticationInfo } = await verifyAuthenticationResponse({
      response: { id, rawId: id, type: "public-key", response, clientExtensionResults: {} },
      expectedChallenge: challenge,
      expectedOrigin: origin,
      expectedRPID: new URL(origin).hostname,
      // The count is compared where it is stored, in one statement.
      credential: { id, publicKey: new Uint8Array(Buffer.from(publicKey, "base64url")), counter: 0 },
      requireUserVerification: true,
    });
    return verified ? { counter: authenticationInfo.newCounter } : null;
  } catch {
    // Each kind of mismatch is thrown as a plain error.
    return null;
  }
}

export async function isSignedAcceptance(
  acceptance: Binding & { taskId: string; passkey?: PasskeyProof },
): Promise<boolean> {
  const { passkey } = acceptance;
  return Boolean(passkey && (await checkAssertion(passkey, acceptanceChallenge(acceptance, passkey.nonce))));
}
