import fc from "fast-check";
import { expect, test } from "vitest";
import { SEED } from "../testing/examples";
import { isContextFull, rateLimitWait } from "./agent-errors";

const now = Date.parse("2027-01-01T00:00:00Z");

test.each([
  ["429 Too Many Requests; retry after 4 seconds", 4000],
  ['Rate limit reached {"retry-after":"30"}', 30_000],
  ['rate_limit_error {"retryAfterMs":2500}', 2500],
  ["Rate limit reached. Please try again in 1.5s.", 1500],
  ["Usage limit reached; resets in 20 minutes", 1_200_000],
  [`429 {"resetsAt":${now / 1000 + 90}}`, 90_000],
  ["429: the limit resets at 2027-01-01T00:10:00Z", 600_000],
  ["429: retry after 99999999999 seconds", 3_600_000],
  ["429: the limit reset at 2020-01-01T00:00:00Z", 1000],
  ["You've hit your usage limit. Try again at 3:45 PM.", 900_000],
  ["You've hit your limit · resets 3pm (UTC)", 900_000],
  [`usage limit reached|${now / 1000 + 120}`, 120_000],
  ["The model is overloaded", 60_000],
  ["401: the key is wrong; try again in 5s", null],
])("%s waits %s ms", (error, wait) => expect(rateLimitWait(error, now)).toBe(wait));

test("whatever a rate limit says, the wait is between a second and an hour", () => {
  const property = fc.property(fc.string(), fc.double(), (words, amount) => {
    const wait = rateLimitWait(`429 ${words} retry after ${amount}`, now);
    return wait >= 1000 && wait <= 3_600_000;
  });
  fc.assert(property, SEED);
});

test("a full context is told from other errors", () => {
  const errors = ["prompt is too long: 210000 tokens", "context_length_exceeded", "The connection took too long"];
  expect(errors.map(isContextFull)).toEqual([true, true, false]);
});
