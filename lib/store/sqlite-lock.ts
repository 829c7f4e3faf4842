import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { isBusy } from "./sqlite-adapter";

/** Collecting a connection would release its lock. */
const held: unknown[] = [];

/**
 * Waits until no other process holds `file`, then holds it for as long as this one lives. Node has no file locks, so
 * this borrows SQLite's: the system releases it however the process ends, and there is never a stale one to clear.
 */
export async function lockUntilExit(file: string, onWait: () => void): Promise<void> {
  if (await tryLock(file)) return;
  onWait();
  while (!(await tryLock(file))) await setTimeout(250);
}

async function tryLock(file: string): Promise<boolean> {
  const config = { url: pathToFileURL(file).href, timeout: 0 };
  const client = new PrismaLibSql(config).createClient(config);
  try {
    held.push(await client.transaction("write"));
    return true;
  } catch (error) {
    client.close();
    if (isBusy(error)) return false;
    throw error;
  }
}
