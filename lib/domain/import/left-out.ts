/** Something that does not carry over, and what holds in its place. */
export interface LeftOut {
  field: string;
  why: string;
}

/** Every field of `given` but those that were read, so that a misspelt one is listed too. */
export function leftOut(given: object, read: object, reasons: Record<string, string>, prefix = ""): LeftOut[] {
  return Object.keys(given)
    .filter((field) => !Object.hasOwn(read, field))
    .map((field) => ({
      field: prefix + field,
      why: (Object.hasOwn(reasons, field) && reasons[field]) || "not a field that is known",
    }));
}
