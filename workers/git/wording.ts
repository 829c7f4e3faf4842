const SHOWN = 20;

/** A list that fits in a sentence. */
export function namesOf(names: string[]): string {
  const shown = names.slice(0, SHOWN).join(", ");
  return names.length > SHOWN ? `${shown} and ${names.length - SHOWN} more` : shown;
}
