import { randomUUID } from "node:crypto";
import { sha256 } from "@/lib/domain/hash";

/**
 * Forty random bits, so that two installations on one repository do not collide; no letter looks like a digit. The
 * same `seed` gives the same ID.
 */
export function newTaskId(seed: string = randomUUID()): string {
  const alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  const letters = [...Buffer.from(sha256(seed), "hex")].map((byte) => alphabet[byte % alphabet.length]).join("");
  return `TASK-${letters.slice(0, 4)}-${letters.slice(4, 8)}`;
}
