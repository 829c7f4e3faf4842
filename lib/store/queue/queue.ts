import type { Transaction } from "../database";
import type { Job, Queued } from "../jobs";

/**
 * Where jobs wait. A job never expires and is never given to a second runner: it belongs to the runner of its
 * repository, for however long it takes, and stays until it is finished.
 */
export interface Queue {
  add(tx: Transaction, job: Job, restarts: number): Promise<void>;
  /** The jobs that are not finished, oldest first: all of them, or those of one runner. */
  list(db: Transaction, runner?: string): Promise<Queued[]>;
  /** The runner's jobs that it has not taken yet. It may also get one again whose restarts were counted since. */
  take(db: Transaction, runner: string): Promise<Queued[]>;
  countRestarts(tx: Transaction, queued: Queued, restarts: number): Promise<void>;
  finish(tx: Transaction, id: string): Promise<void>;
}

/** A job as both queues store it, and so as a backup carries it from one to the other. */
export type Payload = Job & { restarts?: number };

export function queuedFrom(id: string, { restarts = 0, ...job }: Payload): Queued {
  return { id, job, restarts };
}
