import { z } from "zod";

/** A whole number from a URL or a header, within what both databases can compare. */
export const wholeNumber = z
  .string()
  .regex(/^\d{1,9}$/, "expected a whole number")
  .transform(Number);

/** A form sends its empty fields too; they mean "not given". */
export function withoutBlanks(parameters: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(parameters).filter(([, value]) => String(value).trim() !== ""));
}
