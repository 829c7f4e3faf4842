import { type FSWatcher, mkdirSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dataDir } from "@/lib/config/environment";
import { perProcess } from "@/lib/config/per-process";

/** Covers what the file cannot: a process on another machine, or a disk that reports no changes. */
const TICK_MS = 3000;

interface Bell {
  listeners: Set<() => void>;
  watcher?: FSWatcher;
  tick?: NodeJS.Timeout;
  due?: NodeJS.Immediate;
}

const bell = perProcess<Bell>("bell", () => ({ listeners: new Set() }));

/** Tells listeners in every process on this data folder that the database may have changed. */
export function ring(): void {
  wake();
  unlessDiskRefuses(() => writeFileSync(join(bellFolder(), "ring"), "."));
}

/**
 * A ring carries no news, and may come with none: the listener looks for itself. It should look with a plain query,
 * since a transaction would ring again. Returns the function that stops listening.
 */
export function onRing(listener: () => void): () => void {
  if (bell.listeners.size === 0) {
    bell.tick = setInterval(wake, TICK_MS);
    bell.watcher = unlessDiskRefuses(() => watch(bellFolder(), wake).on("error", wake));
  }
  const subscription = (): void => listener();
  bell.listeners.add(subscription);
  return () => {
    bell.listeners.delete(subscription);
    if (bell.listeners.size > 0) return;
    clearInterval(bell.tick);
    bell.watcher?.close();
  };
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
