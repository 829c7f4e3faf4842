import type { RunnerInfo } from "@/lib/domain/runner";
import { database } from "@/lib/store/database";

export async function recordHeartbeat(name: string, runner: RunnerInfo): Promise<void> {
  const row = { info: JSON.stringify(runner), seenAt: new Date() };
  await (await database()).runner.upsert({ where: { name }, create: { name, ...row }, update: row });
}
