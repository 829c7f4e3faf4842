import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { isBusy } from "./sqlite-adapter";

export interface Lock {
  close(): void;
}

/** Collecting a connection would release its lock. */
const held: Lock[] = [];

/**
 * Holds `file` until the lock is closed or this process ends. Null if another process still holds it after `patienceMs`.
 * Node has no file locks, so this borrows SQLite's: the system releases it however the process ends, and there is
 * never a stale one to clear.
 */
export async function lockFile(file: string, patienceMs: number): Promise<Lock | null> {
  for (const deadline = Date.now() + patienceMs; ; await setTimeout(100)) {
    const lock = await tryLock(file);
    if (lock || Date.now() > deadline) return lock;
  }
}

async function tryLock(file: string): Promise<Lock | null> {
  const config = { url: pathToFileURL(file).href, timeout: 0 };
  const client = new PrismaLibSql(config).createClient(config);
  try {
    // A journal could not be written on a full disk.
    await client.execute("PRAGMA journal_mode = MEMORY");
    const lock = await client.transaction("write");
    held.push(lock);
    return lock;
  } catch (error) {
    client.close();
    if (isBusy(error)) return null;
    throw error;
  }
}
