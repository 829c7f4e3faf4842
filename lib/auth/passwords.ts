import { hash, verify } from "@node-rs/argon2";
import { z } from "zod";
import { parseInput } from "@/lib/domain/reasons";
import { newSecret } from "./secrets";

export const passwordSchema = z
  .string()
  .min(8, "use at least 8 characters")
  .max(1024, "use at most 1024 characters")
  .refine((password) => !/\p{Cc}/u.test(password), "use one line, with no control characters");

/** Argon2id, at the library's defaults: 19 MiB and two passes. */
export function hashPassword(password: string): Promise<string> {
  return hash(asTypedAnywhere(password));
}

export async function hashNewPassword(password: string): Promise<string> {
  return hashPassword(parseInput(z.object({ password: passwordSchema }), { password }).password);
}

/** With no stored hash it does the same work, so that the time taken does not tell who has an account. */
export async function passwordMatches(stored: string | undefined, password: string): Promise<boolean> {
  if (stored) return verify(stored, asTypedAnywhere(password));
  await hashPassword(newSecret());
  return false;
}

/** Keyboards differ in how they encode one accented letter. */
function asTypedAnywhere(password: string): string {
  return password.normalize("NFKC");
}
