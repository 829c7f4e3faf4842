import { Mutex } from "async-mutex";

const held = new Map<string, Mutex>();

/** Work under one name runs in the order that it came. */
export async function inTurn<T>(name: string, work: () => Promise<T>): Promise<T> {
  const mutex = held.get(name) ?? new Mutex();
  held.set(name, mutex);
  try {
    return await mutex.runExclusive(work);
  } finally {
    if (!mutex.isLocked()) held.delete(name);
  }
}

/** Stops waiting when `signal` aborts, and leaves the work to go on for whoever else waits for it. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
