import type { Notification } from "./notification";

const RETRY_SECONDS = [5, 30, 120, 600, 1800, 7200, 21_600];

export const SEND_LIMIT_MS = 15_000;
export const KEPT_DAYS = 7;

/** When to try again after `attempts` have failed; null to give up. Someone is watching a test, so it gets one. */
export function retryAt({ type }: Notification, attempts: number, now: Date): Date | null {
  const seconds = type === "test" ? undefined : RETRY_SECONDS[attempts - 1];
  return seconds === undefined ? null : new Date(now.getTime() + seconds * 1000);
}
