import { findSecrets } from "./find";

const MASK = "[redacted]";

export async function redact(text: string, known: readonly string[] = []): Promise<string> {
  return mask(text, await findSecrets([text], known));
}

/** Redacts every string in a JSON value, with one scan for all of them. */
export async function redactAll<Value>(value: Value, known: readonly string[] = []): Promise<Value> {
  const secrets = await findSecrets(stringsIn(value), known);
  if (secrets.length === 0) return value;
  return JSON.parse(JSON.stringify(value), (_, item: unknown) =>
    typeof item === "string" ? mask(item, secrets) : item,
  );
}

export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

/** How much of a growing text can be redacted now: a secret may still be arriving in its last line, or in an open key. */
export function settledLength(text: string): number {
  const begin = text.lastIndexOf("-----BEGIN ");
  const keyIsOpen = begin >= 0 && text.length - begin < 16_000 && !/-----END [^\n]*\n/.test(text.slice(begin));
  return text.lastIndexOf("\n", keyIsOpen ? begin : undefined) + 1;
}

/** The longest first, since one secret may hold another. Line breaks stay, so that a patch keeps its shape. */
function mask(text: string, secrets: readonly string[]): string {
  return secrets
    .toSorted((one, other) => other.length - one.length)
    .reduce(
      (masked, secret) => masked.replaceAll(secret, () => secret.replace(/(\n[-+ ]?)?[^\n]+/g, `$1${MASK}`)),
      text,
    );
}
