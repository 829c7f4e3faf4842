import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { dataDir } from "@/lib/config/environment";
import { sha256 } from "@/lib/domain/hash";
import { WORKER_MARK } from "@/workers/git/run";
import { clearLocks } from "@/workers/git/tidy";
import { markedProcesses } from "@/workers/sandbox/processes";
import { entriesOf } from "./disk";

/** As long as a landing's own git may take. */
const PATIENCE_MS = 120_000;

/**
 * Before the first job. A killed worker's sandboxes end by themselves, but its git commands run on. They are waited
 * for, never killed: one may be halfway through landing in the user's checkout.
 */
export async function settleLeftovers(shutdown: AbortSignal): Promise<void> {
  const mark = sha256(dataDir());
  const gits = markedProcesses(`${WORKER_MARK}=${mark}`).filter(({ name }) => name === "git");
  process.env[WORKER_MARK] = mark;
  for (const deadline = Date.now() + PATIENCE_MS; gits.some(({ isRunning }) => isRunning()); await delay(20)) {
    if (shutdown.aborted || Date.now() > deadline) return;
  }
  for (const mirror of await entriesOf(join(dataDir(), "mirrors"))) await clearLocks(mirror).catch(console.error);
}
