import { HEARTBEAT_MS, type RunnerInfo } from "@/lib/domain/runner";
import { database } from "@/lib/store/database";

export interface RunnerStatus extends RunnerInfo {
  name: string;
  online: boolean;
}

/** The runner that reported last; null if none ever has. */
export async function runnerStatus(): Promise<RunnerStatus | null> {
  const row = await (await database()).runner.findFirst({ orderBy: { seenAt: "desc" } });
  if (!row) return null;
  return { name: row.name, online: Date.now() - row.seenAt.getTime() < 3 * HEARTBEAT_MS, ...JSON.parse(row.info) };
}
