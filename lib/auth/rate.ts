import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { perProcess } from "@/lib/config/per-process";
import type { Caller } from "@/lib/domain/people";

export const RATE = { requests: 3000, seconds: 10 };

const calls = perProcess("apiCalls", () => new RateLimiterMemory({ points: RATE.requests, duration: RATE.seconds }));

/** Counts a call. A person's tokens are counted apart, so that a runaway script leaves them the page to revoke it. */
export function secondsToWait({ via, id }: Caller): Promise<number> {
  return calls.consume(`${via} ${id}`).then(
    () => 0,
    ({ msBeforeNext }: RateLimiterRes) => Math.max(1, Math.ceil(msBeforeNext / 1000)),
  );
}
