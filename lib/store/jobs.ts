import { database, queue, type Transaction, transaction } from "./database";

/** Each kind names a task or a repository, by which it finds its runner. */
export type Job =
  | { kind: "step"; taskId: string; attempt: number }
  | { kind: "audit"; taskId: string; agent?: string }
  | { kind: "inspect"; repositoryId: string; baseline?: true };

export interface Queued {
  id: string;
  job: Job;
  /** How many times in a row it was taken up again, with no orderly shutdown between. */
  restarts: number;
}

export async function enqueue(tx: Transaction, job: Job): Promise<void> {
  await (await queue()).add(tx, job, 0);
}

/** A job stays until it is finished, so whatever a worker was doing when it died is here when the next one starts. */
export async function openJobs(runner?: string, tx?: Transaction): Promise<Queued[]> {
  return (await queue()).list(tx ?? (await database()), runner);
}

/** Those that were queued since the runner last asked, and now and then one that it has already. */
export async function takeJobs(runner: string): Promise<Queued[]> {
  return (await queue()).take(await database(), runner);
}

export function countRestarts(queued: Queued, restarts: number): Promise<void> {
  return transaction(async (tx) => (await queue()).countRestarts(tx, queued, restarts));
}

export function finishJob(id: string): Promise<void> {
  return transaction(async (tx) => (await queue()).finish(tx, id));
}

/** For a runner that is gone: whichever gets its repositories takes these jobs again. */
export async function giveBackJobs(tx: Transaction, runner: string): Promise<void> {
  const jobs = await queue();
  for (const queued of await jobs.list(tx, runner)) await jobs.countRestarts(tx, queued, 0);
}
