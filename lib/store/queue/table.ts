import type { Transaction } from "../database";
import type { Queued } from "../jobs";
import { type Queue, queuedFrom } from "./queue";

/** For SQLite, whose only worker gets every job. */
export class TableQueue implements Queue {
  private lastTaken = 0;

  add: Queue["add"] = async (tx, job, restarts) => {
    await tx.job.create({ data: { payload: JSON.stringify({ ...job, restarts }) }, select: { id: true } });
  };

  list: Queue["list"] = (db) => jobsAfter(db, 0);

  take: Queue["take"] = async (db) => {
    const found = await jobsAfter(db, this.lastTaken);
    this.lastTaken = Number(found.at(-1)?.id ?? this.lastTaken);
    return found;
  };

  countRestarts: Queue["countRestarts"] = async (tx, { id, job }, restarts) => {
    await tx.job.updateMany({ where: { id: Number(id) }, data: { payload: JSON.stringify({ ...job, restarts }) } });
  };

  finish: Queue["finish"] = async (tx, id) => {
    await tx.job.deleteMany({ where: { id: Number(id) } });
  };
}

async function jobsAfter(db: Transaction, id: number): Promise<Queued[]> {
  const rows = await db.job.findMany({ where: { id: { gt: id } }, orderBy: { id: "asc" } });
  return rows.map((row) => queuedFrom(String(row.id), JSON.parse(row.payload)));
}
