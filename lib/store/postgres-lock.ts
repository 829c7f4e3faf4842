import pg from "pg";
import type { Lock } from "./sqlite-lock";

/** The number is arbitrary, and must never change. */
const WORKER_LOCK = "SELECT pg_advisory_lock(48704871)";
const LOCK_NOT_AVAILABLE = "55P03";

/** Held until it is closed or its connection ends, which `onLost` is told of. Null if another still holds it after `patienceMs`. */
export async function lockPostgres(url: string, patienceMs: number, onLost: () => void): Promise<Lock | null> {
  const client = new pg.Client({ connectionString: url, lock_timeout: Math.max(1, patienceMs), keepAlive: true });
  client.on("error", onLost);
  await client.connect();
  try {
    await client.query(WORKER_LOCK);
    return { close: () => void client.end() };
  } catch (error) {
    await client.end();
    if (error instanceof pg.DatabaseError && error.code === LOCK_NOT_AVAILABLE) return null;
    throw error;
  }
}
