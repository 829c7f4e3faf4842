const ASSIGNMENT = /["']?([\w.-]{1,100})["']?\s*[=:]\s*(?:"([^"]*)"|'([^']*)'|([^\s{["'][^\n]*))/g;
/** In .npmrc, a credential follows its registry, and so looks like a comment. */
const NPM_REGISTRY = /^\/\/\S*:(?=_(?:authToken|auth|password)\s*=)/;
const CREDENTIAL_NAME = /secret|token|pass|pwd|credential/i;
const LOCATION_NAME = /(url|uri|file|path|dir)$/i;
const KEY_NAME = /key|auth|signature/i;
const PLACEHOLDER = /^(android|changeit|changeme|example|password|postgres|secret|testing|xxx+)$/i;
/** Words, numbers, package and class names, paths, and addresses with no password in them. */
const PLAIN =
  /^([A-Za-z][a-z_]{0,12}|[\d.]{1,15}|[a-z][a-z\d_]*(\.[a-z][a-z\d_]*)*\.[A-Za-z]+\d?(:\d+)?|(\w+:\/|\.{0,2})\/[^\s@?]*)$/;

/**
 * The values in a secret file (dotenv, properties, JSON or bare lines) that must never be shown.
 * Ordinary ones such as `localhost` are left out: treating them as secrets would refuse honest diffs.
 */
export function secretValuesIn(text: string): string[] {
  return text.split(/\r?\n/).flatMap((raw) => {
    const line = raw.trim().replace(NPM_REGISTRY, "");
    if (/^(#|!|\/\/|-----)/.test(line)) return [];
    const assignments = [...line.matchAll(ASSIGNMENT)].filter(([, , ...values]) => !/^=*$/.test(values.join("")));
    if (assignments.length === 0) return /^[^\s"{}<>]{8,}$/.test(line) && !isOrdinary(line) ? [line] : [];
    return assignments
      .map(([, name = "", ...values]) => ({
        name,
        value: values
          .join("")
          .replace(/\s#.*$/, "")
          .trim(),
      }))
      .filter(({ name, value }) => isSecret(name, value))
      .map(({ value }) => value);
  });
}

/** A property that an admin gave to builds is presumed secret, whatever its name, unless it is as plain as `true`. */
export function secretValuesOf(properties: Record<string, string>): string[] {
  return Object.entries(properties)
    .map(([name, value]) => ({ name, value: value.trim() }))
    .filter(({ name, value }) => isSecret(name, value) || isSecret("key", value))
    .map(({ value }) => value);
}

function isSecret(name: string, value: string): boolean {
  if (value.length < 6 || PLACEHOLDER.test(value)) return false;
  if (CREDENTIAL_NAME.test(name) && !LOCATION_NAME.test(name)) return true;
  return !isOrdinary(value) && (KEY_NAME.test(name) || (value.length >= 12 && /\d/.test(value) && !/\s/.test(value)));
}

/** A webhook's address looks like any other, but for a long run of letters and digits. */
function isOrdinary(value: string): boolean {
  return PLAIN.test(value) && !value.match(/[A-Za-z\d]{16,}/g)?.some((run) => /\d/.test(run));
}
