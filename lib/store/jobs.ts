import { database, type Transaction } from "./database";

export type Job = { kind: "step"; taskId: string; attempt: number } | { kind: "inspect"; repositoryId: string };

export async function enqueue(tx: Transaction, job: Job): Promise<void> {
  await tx.job.create({ data: { payload: JSON.stringify(job) }, select: { id: true } });
}

/** A job stays until it is finished, so whatever a worker was doing when it died is here when the next one starts. */
export async function jobsAfter(id: number): Promise<{ id: number; job: Job }[]> {
  const rows = await (await database()).job.findMany({ where: { id: { gt: id } }, orderBy: { id: "asc" } });
  return rows.map((row) => ({ id: row.id, job: JSON.parse(row.payload) }));
}

export async function finishJob(id: number): Promise<void> {
  await (await database()).job.deleteMany({ where: { id } });
}
