import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { dataDir } from "@/lib/config/environment";
import { packageRoot } from "@/lib/config/package-root";
import { Fault } from "@/lib/domain/reasons";
import { type Lock, lockFile } from "@/lib/store/sqlite-lock";

/** A worker that was killed a moment ago may not be quite gone. */
const PATIENCE_MS = 2000;

export async function runWorker(): Promise<void> {
  if (process.send) stopWithParent();
  await lockWorker(PATIENCE_MS);
  await import(pathToFileURL(join(packageRoot, "dist", "worker.mjs")).href);
}

/** A data folder has one worker: two would run the same jobs in the same workspaces. */
export async function lockWorker(patienceMs: number): Promise<Lock> {
  const lock = await lockFile(join(dataDir(), "worker.lock"), patienceMs);
  if (lock) return lock;
  throw new Fault("setup.worker", `Another worker is using ${dataDir()}; stop it first, or choose another --data-dir.`);
}

function stop(): void {
  process.kill(process.pid, "SIGTERM");
}

/** The channel to the parent closes however the parent ends, even by SIGKILL. */
function stopWithParent(): void {
  if (!process.connected) stop();
  process.once("disconnect", stop);
  process.channel?.unref();
}
