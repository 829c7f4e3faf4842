import { database, type Transaction } from "./database";

export type Job =
  | { kind: "step"; taskId: string; attempt: number }
  | { kind: "audit"; taskId: string; agent?: string }
  | { kind: "inspect"; repositoryId: string; baseline?: true };

export interface Queued {
  id: number;
  job: Job;
  /** How many times in a row it was taken up again, with no orderly shutdown between. */
  restarts: number;
}

export async function enqueue(tx: Transaction, job: Job): Promise<void> {
  await tx.job.create({ data: { payload: JSON.stringify(job) }, select: { id: true } });
}

/** A job stays until it is finished, so whatever a worker was doing when it died is here when the next one starts. */
export async function jobsAfter(id: number): Promise<Queued[]> {
  const rows = await (await database()).job.findMany({ where: { id: { gt: id } }, orderBy: { id: "asc" } });
  return rows.map((row) => {
    const { restarts = 0, ...job } = JSON.parse(row.payload);
    return { id: row.id, job, restarts };
  });
}

export async function countRestarts({ id, job }: Queued, restarts: number): Promise<void> {
  await (await database()).job.updateMany({ where: { id }, data: { payload: JSON.stringify({ ...job, restarts }) } });
}

export async function finishJob(id: number): Promise<void> {
  await (await database()).job.deleteMany({ where: { id } });
}
