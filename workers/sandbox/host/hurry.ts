import { watch } from "node:fs";
import { tmpdir } from "node:os";

/**
 * While it starts, sandbox-runtime sleeps for 100 ms if its bridge's socket is not there at once, though that takes
 * about 3 ms. This ends such a sleep when the socket appears. Nothing else in a host sets a timer meanwhile.
 */
export async function hurry(start: () => Promise<void>): Promise<void> {
  const sleep = globalThis.setTimeout;
  const watcher = watch(tmpdir());
  globalThis.setTimeout = ((wake: () => void, ms: number) => {
    watcher.on("change", (_, name) => String(name).startsWith("claude-http-") && wake());
    return sleep(wake, ms);
  }) as typeof sleep;
  try {
    await start();
  } finally {
    globalThis.setTimeout = sleep;
    watcher.close();
  }
}
