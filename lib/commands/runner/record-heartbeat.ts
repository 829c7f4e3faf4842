import type { RunnerInfo } from "@/lib/domain/runner";
import { transaction } from "@/lib/store/database";

export async function recordHeartbeat(name: string, runner: RunnerInfo): Promise<void> {
  const row = { info: JSON.stringify(runner), seenAt: new Date(), stopped: false };
  await transaction((tx) => tx.runner.upsert({ where: { name }, create: { name, ...row }, update: row }));
}

/** So that the dashboard knows at once, and a replacement need not wait. */
export async function recordStop(name: string): Promise<void> {
  await transaction((tx) => tx.runner.updateMany({ where: { name }, data: { stopped: true } }));
}
