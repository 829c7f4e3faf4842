const SHORTEST_WAIT_MS = 1000;
const USUAL_WAIT_MS = 60_000;
/** A longer wait is cut to this, and the model is asked again: an absurd delay must not park a task for ever. */
const LONGEST_WAIT_MS = 3_600_000;

const SECONDS_IN: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600, d: 86_400 };

/** Agents pass their providers' errors on as text, so the text is all that there is to go by. */
export function isContextFull(error: string): boolean {
  return /(prompt|input|message|request)s? (is |was )?too (long|large)|context[ _](length|window)|maximum context/i.test(
    error,
  );
}

/** How long to wait out a rate limit or a quota; null if the error is neither. */
export function rateLimitWait(error: string, now: number): number | null {
  if (!/\b(429|529)\b|rate[ _-]?limit|too many requests|usage limit|overloaded|resource[ _]exhausted/i.test(error))
    return null;
  return Math.min(Math.max(statedWait(error, now) ?? USUAL_WAIT_MS, SHORTEST_WAIT_MS), LONGEST_WAIT_MS);
}

function statedWait(error: string, now: number): number | null {
  const date = Date.parse(/\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)/.exec(error)?.[0] ?? "");
  if (date) return date - now;
  const [, inName, amount, unit] =
    /(?:retry|again|reset)(?:s|ing)?[\s_-]*(?:after|in|at|delay)?[_-]?(ms)?["':=\s]*(\d+(?:\.\d+)?)\s*(ms|[smhd])?/i.exec(
      error,
    ) ?? [];
  if (!amount) return null;
  const seconds = Number(amount) * (SECONDS_IN[(inName ?? unit ?? "s").toLowerCase()] ?? 1);
  const isTimestamp = Math.abs(seconds * 1000 - now) < 365 * 86_400_000;
  return isTimestamp ? seconds * 1000 - now : seconds * 1000;
}
