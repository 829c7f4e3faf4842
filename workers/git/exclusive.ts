import { Mutex } from "async-mutex";

const mutexes = new Map<string, Mutex>();

/** One piece of work at a time for each folder. A repository belongs to one runner, so one process is enough. */
export async function exclusively<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  const mutex = mutexes.get(folder) ?? new Mutex();
  mutexes.set(folder, mutex);
  try {
    return await mutex.runExclusive(work);
  } finally {
    if (!mutex.isLocked() && mutexes.get(folder) === mutex) mutexes.delete(folder);
  }
}
