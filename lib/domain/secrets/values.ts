const SECRET_NAME = /secret|token|pass|pwd|key|credential|auth|signature/i;
const ASSIGNMENT = /["']?([\w.-]{1,100})["']?\s*[=:]\s*(?:"([^"]*)"|'([^']*)'|([^\s{["'][^\n]*))/g;
/** Words, numbers, package names, paths and addresses with no password in them. */
const ORDINARY =
  /^([a-z_]{1,12}|[A-Z][a-z]{1,12}|[\d.]{1,15}|[a-z]\w*(\.[a-z]\w*)+(:\d+)?|(\w+:\/|\.{0,2})\/[^\s@?]*)$/;

/**
 * The values in a secret file (dotenv, properties, JSON or bare lines) that must never be shown.
 * Ordinary ones such as `localhost` are left out: treating them as secrets would refuse honest diffs.
 */
export function secretValuesIn(text: string): string[] {
  return text.split(/\r?\n/).flatMap((raw) => {
    const line = raw.trim();
    if (/^(#|!|\/\/|-----)/.test(line)) return [];
    const assignments = [...line.matchAll(ASSIGNMENT)].filter(([, , ...values]) => !/^=*$/.test(values.join("")));
    if (assignments.length === 0) return /^[^\s"{}<>]{8,}$/.test(line) && !ORDINARY.test(line) ? [line] : [];
    return assignments.flatMap(([, name = "", ...values]) => {
      const value = values.join("").replace(/\s+#.*$/, "");
      const looksRandom = value.length >= 12 && /\d/.test(value) && !/\s/.test(value);
      return !ORDINARY.test(value) && value.length >= 6 && (SECRET_NAME.test(name) || looksRandom) ? [value] : [];
    });
  });
}
