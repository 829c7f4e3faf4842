import { randomBytes } from "node:crypto";
import { sha256 } from "@/lib/domain/hash";
import { keptSetting } from "@/lib/store/settings";

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** What we store in a secret's place. A fast hash is enough, since 256 random bits cannot be guessed. */
export function fingerprint(secret: string): string {
  return sha256(secret);
}

/** Encrypts session cookies. It is kept, so that a restart signs nobody out. */
export function sessionSecret(): Promise<string> {
  return keptSetting("session-secret", newSecret);
}
