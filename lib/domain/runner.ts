import type { Reason } from "./reasons";

/** A runner that has not reported for three of these is offline. */
export const HEARTBEAT_MS = 10_000;

/** What a runner says of itself. */
export interface RunnerInfo {
  agents: { name: string; model: string | null; scripted: boolean }[];
  /** How many builds it runs at once. */
  slots?: number;
  sandbox: "required" | "off";
  /** Why it cannot work at all, such as a sandbox that does not start. */
  problem: Reason | null;
}

export function isOnline({ seenAt, stopped }: { seenAt: Date; stopped: boolean }, now: number): boolean {
  return !stopped && now - seenAt.getTime() < 3 * HEARTBEAT_MS;
}
