import { z } from "zod";
import { SCOPES } from "./people";
import { oneLine } from "./text";

export const DEFAULT_DAYS = 90;

export const tokenTermsSchema = z.strictObject({
  name: z
    .string()
    .max(100, "use at most 100 characters")
    .overwrite((name) => oneLine(name))
    .default("")
    .describe("What it is for."),
  scopes: z
    .array(z.enum(SCOPES))
    .min(1, "choose at least one")
    .overwrite((scopes) => SCOPES.filter((scope) => scopes.includes(scope)))
    .refine(
      (scopes) => scopes.length < 2 || !scopes.includes("review"),
      "review goes with no other scope, so that the reviewer stays blind",
    )
    .default(["read", "write"]),
  days: z.int().min(1).max(3650).nullable().default(DEFAULT_DAYS).describe("Until it expires; null for never."),
});
export type TokenTerms = z.input<typeof tokenTermsSchema>;
