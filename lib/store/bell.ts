import { mkdirSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { databaseUrl, dataDir } from "@/lib/config/environment";
import { perProcess } from "@/lib/config/per-process";

/** Covers a disk that reports no changes and a connection that died in silence. Start times rely on it too. */
const TICK_MS = 3000;

interface Bell {
  listeners: Set<() => void>;
  hearing?: AbortController;
  tick?: NodeJS.Timeout;
  due?: NodeJS.Immediate;
}

const bell = perProcess<Bell>("bell", () => ({ listeners: new Set() }));

/** Tells every listener that the database may have changed. On Postgres the commit itself tells other processes. */
export function ring(): void {
  wake();
  if (!databaseUrl()) unlessDiskRefuses(() => writeFileSync(join(bellFolder(), "ring"), "."));
}

/**
 * A ring carries no news, and may come with none: the listener looks for itself. It should look with a plain query,
 * since a transaction would ring again. Returns the function that stops listening.
 */
export function onRing(listener: () => void): () => void {
  if (bell.listeners.size === 0) {
    bell.tick = setInterval(wake, TICK_MS);
    bell.hearing = new AbortController();
    hearOthers(bell.hearing.signal);
  }
  const subscription = (): void => listener();
  bell.listeners.add(subscription);
  return () => {
    bell.listeners.delete(subscription);
    if (bell.listeners.size > 0) return;
    clearInterval(bell.tick);
    bell.hearing?.abort();
  };
}

function hearOthers(signal: AbortSignal): void {
  const url = databaseUrl();
  if (url) void import("./postgres-bell").then(({ listenToPostgres }) => listenToPostgres(url, wake, signal));
  else unlessDiskRefuses(() => watch(bellFolder(), { signal }, wake).on("error", wake));
}

function wake(): void {
  bell.due ??= setImmediate(() => {
    bell.due = undefined;
    for (const listener of bell.listeners) listener();
  });
}

/** A folder of its own, so that the database's writes do not reach the watcher. */
function bellFolder(): string {
  const folder = join(dataDir(), "bell");
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** A full disk or a spent watch quota must not fail a write that is committed: the tick still wakes everyone. */
function unlessDiskRefuses<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
