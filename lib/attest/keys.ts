import { createPublicKey, type KeyObject } from "node:crypto";
import { sha256 } from "@/lib/domain/hash";
import { Fault } from "@/lib/domain/reasons";

/** Every public key in a PEM file. Indentation and line ends do not matter, since it is often pasted into CI settings. */
export function parsePublicKeys(pem: string, what = "The key file"): KeyObject[] {
  const blocks = [...pem.matchAll(/-----BEGIN PUBLIC KEY-----([^-]*)-----END PUBLIC KEY-----/g)];
  const keys = blocks.map(([, base64 = ""]) => ed25519Key(base64));
  if (keys.length > 0 && keys.every((key) => key !== null)) return keys;
  const fault = keys.length > 0 ? "a key that is damaged or not Ed25519" : "no public key";
  throw new Fault("input.key", `${what} holds ${fault}; make it with "countersign key export".`);
}

/** The SHA-256 of the public key in DER form. */
export function keyIdOf(publicKey: KeyObject): string {
  return sha256(publicKey.export({ type: "spki", format: "der" }));
}

function ed25519Key(base64: string): KeyObject | null {
  try {
    const key = createPublicKey({ key: Buffer.from(base64, "base64"), type: "spki", format: "der" });
    return key.asymmetricKeyType === "ed25519" ? key : null;
  } catch {
    return null;
  }
}
