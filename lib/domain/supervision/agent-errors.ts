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
  if (
    !/\b(429|529)\b|rate[ _-]?limit|too many requests|usage limit|hit your limit|overloaded|resource[ _]exhausted/i.test(
      error,
    )
  )
    return null;
  return Math.min(Math.max(statedWait(error, now) ?? USUAL_WAIT_MS, SHORTEST_WAIT_MS), LONGEST_WAIT_MS);
}

function statedWait(error: string, now: number): number | null {
  const date = Date.parse(/\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)/.exec(error)?.[0] ?? "");
  if (date) return date - now;
  const epoch = Number(/\b\d{10}(?=(\d{3})?\b)/.exec(error)?.[0]) * 1000;
  if (Math.abs(epoch - now) < 365 * 86_400_000) return epoch - now;
  // A time of day comes with no zone that can be trusted, and is a subscription's window, which is hours long.
  if (/\b(at|resets) \d{1,2}(:\d\d|\s?[ap]m)/i.test(error)) return LONGEST_WAIT_MS / 4;
  const [, inName, amount, unit] =
    /(?:retry|again|reset)(?:s|ing)?[\s_-]*(?:after|in|delay)?[_-]?(ms)?["':=\s]*(\d+(?:\.\d+)?)\s*(ms|[smhd])?/i.exec(
      error,
    ) ?? [];
  return amount ? Number(amount) * 1000 * (SECONDS_IN[(inName ?? unit ?? "s").toLowerCase()] ?? 1) : null;
}
