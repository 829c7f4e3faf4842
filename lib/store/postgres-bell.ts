import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import pg from "pg";

export const CHANNEL = "countersign";
const RECONNECT_MS = 500;

/** Calls `wake` for each commit of any process, and on each connection, since rings are not kept for the absent. */
export async function listenToPostgres(url: string, wake: () => void, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const keepAlive = { keepAlive: true, keepAliveInitialDelayMillis: 10_000 };
    const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 20_000, ...keepAlive });
    client.on("notification", wake).on("error", () => {});
    try {
      await client.connect();
      await Promise.all([once(client, "end", { signal }), client.query(`LISTEN ${CHANNEL}`).then(wake)]);
    } catch {
      // Whoever needs the database says that it is away, and the tick goes on meanwhile.
    }
    await client.end();
    await delay(RECONNECT_MS, null, { signal }).catch(() => {});
  }
}
