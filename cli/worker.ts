import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { dataDir } from "@/lib/config/environment";
import { packageRoot } from "@/lib/config/package-root";
import { lockUntilExit } from "@/lib/store/sqlite-lock";

/** How long a worker has to end its agents and builds. */
export const WORKER_STOP_MS = 10_000;

/** Becomes the data folder's one worker: two would run the same jobs in the same workspaces. */
export async function runWorker(): Promise<void> {
  if (process.send) stopWithParent();
  await lockUntilExit(join(dataDir(), "worker.lock"), () =>
    console.error(`Another worker is using ${dataDir()}; this one will take over when it stops.`),
  );
  await import(pathToFileURL(join(packageRoot, "dist", "worker.mjs")).href);
}

/** The channel to the parent closes however the parent ends, even by SIGKILL. */
function stopWithParent(): void {
  const stop = (): void => {
    setTimeout(() => process.exit(1), WORKER_STOP_MS).unref();
    process.kill(process.pid, "SIGTERM");
  };
  if (!process.connected) stop();
  process.once("disconnect", stop);
  process.channel?.unref();
}
