import { createHash } from "node:crypto";
import canonicalize from "canonicalize";

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Hashes canonical JSON (RFC 8785), so that key order does not matter. */
export function hashOf(value: unknown): string {
  return sha256(canonicalize(value) ?? "");
}

/** The diff SHA of no change at all. */
export const EMPTY_DIFF_SHA = sha256("");
