import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { execaNode } from "execa";
import { packageRoot } from "@/lib/config/package-root";
import { WORKER_STOP_MS } from "@/lib/config/runner";

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 30_000;

/** Runs `countersign worker` as a child, again and again. Returns the function that stops it for good. */
export function keepWorkerRunning(): () => Promise<void> {
  const stop = new AbortController();
  // A copy, since Next is about to add its own variables.
  const running = runUntil(stop.signal, { ...process.env });
  return () => {
    stop.abort();
    return running;
  };
}

async function runUntil(signal: AbortSignal, env: NodeJS.ProcessEnv): Promise<void> {
  let delay = FIRST_DELAY_MS;
  while (!signal.aborted) {
    const ended = await execaNode(join(packageRoot, "dist", "cli.mjs"), ["worker"], {
      env,
      extendEnv: false,
      stdio: ["ignore", "inherit", "inherit"],
      cancelSignal: signal,
      forceKillAfterDelay: WORKER_STOP_MS,
      reject: false,
    });
    if (signal.aborted) return;
    if (ended.durationMs > LONGEST_DELAY_MS) delay = FIRST_DELAY_MS;
    await setTimeout(delay, undefined, { signal }).then(
      () => console.error(`The worker stopped (${ended.signal ?? `exit code ${ended.exitCode}`}); starting it again.`),
      () => {},
    );
    delay = Math.min(delay * 2, LONGEST_DELAY_MS);
  }
}
