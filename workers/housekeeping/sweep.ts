import { setTimeout as delay } from "node:timers/promises";
import { dropOldRows } from "@/lib/commands/runner/drop-old-rows";
import { keepReserve } from "@/lib/store/reserve";
import type { Runner } from "@/workers/runner/runner";
import { pruneMirrors } from "./mirrors";
import { removeOrphans } from "./orphans";
import { tidySlots } from "./slots";
import { tidyTasks } from "./tasks";

const SWEEP_MS = 3_600_000;

/** At start and every hour. Each chore may be cut off anywhere, so a worker that stops need not wait for it. */
export async function keepHouse(runner: Runner): Promise<void> {
  while (!runner.shutdown.aborted) {
    await sweep(runner, Date.now());
    await delay(SWEEP_MS, null, { signal: runner.shutdown }).catch(() => {});
  }
}

export async function sweep(runner: Runner, now: number): Promise<void> {
  const chores = [
    async () => keepReserve(),
    () => tidyTasks(now),
    () => removeOrphans(now),
    () => tidySlots(runner, now),
    () => dropOldRows(now),
    () => pruneMirrors(now),
  ];
  for (const chore of chores) await chore().catch(console.error);
}
