import { randomBytes } from "node:crypto";
import type pg from "pg";
import { fromPrisma, PgBoss, systemClock } from "pg-boss";
import type { InTurn, Transaction } from "../database";
import type { Job } from "../jobs";
import { type Payload, type Queue, queuedFrom } from "./queue";

export const QUEUE = "countersign";
/** The most that pg-boss lists at once. */
const MOST_JOBS = 100_000;

/** Its timers must not keep a short command from ending. */
const clock = {
  ...systemClock,
  setTimeout: (action: () => void, ms: number) => setTimeout(action, ms).unref(),
  setInterval: (action: () => void, ms: number) => setInterval(action, ms).unref(),
};

/** Its supervisor stays off: that would expire a step that runs for hours, and delete one that has waited for weeks. */
export async function startBoss(pool: pg.Pool): Promise<PgBoss> {
  const db = { executeSql: (text: string, values?: unknown[]) => pool.query(text, values) };
  const boss = new PgBoss({ db, clock, supervise: false, schedule: false, registerInstance: false });
  await boss.on("error", console.error).start();
  if (!(await boss.getQueue(QUEUE))) await boss.createQueue(QUEUE);
  return boss;
}

/** For Postgres. A job's group is its repository, so the job follows that from one runner to another. */
export class BossQueue implements Queue {
  private sent = 0;

  constructor(
    private readonly boss: PgBoss,
    private readonly inTurn: InTurn,
  ) {}

  add: Queue["add"] = async (tx, job, restarts) => {
    const group = { id: await repositoryOf(tx, job) };
    await this.boss.send(QUEUE, { ...job, restarts }, { db: fromPrisma(tx), group, id: this.nextId() });
  };

  list: Queue["list"] = (db, runner) => this.find(db, runner, false);

  take: Queue["take"] = async (db, runner) => {
    // A transaction rings the bell, on which runners come here.
    if ((await this.find(db, runner, true)).length === 0) return [];
    const jobs = await this.inTurn(async (tx) => {
      const options = { ignoreGroups: await notServedBy(tx, runner), ignoreStartAfter: true, batchSize: MOST_JOBS };
      return this.boss.fetch<Payload>(QUEUE, { db: fromPrisma(tx), includeMetadata: true, ...options });
    });
    return jobs
      .sort((a, b) => +a.createdOn - +b.createdOn || a.id.localeCompare(b.id))
      .map(({ id, data }) => queuedFrom(id, data));
  };

  /** pg-boss changes only a job that nobody has taken, so it is first put back. */
  countRestarts: Queue["countRestarts"] = async (tx, { id, job }, restarts) => {
    const db = fromPrisma(tx);
    await this.boss.cancel(QUEUE, id, { db });
    await this.boss.resume(QUEUE, id, { db });
    await this.boss.update(QUEUE, { ...job, restarts }, { db, id });
  };

  finish: Queue["finish"] = async (tx, id) => {
    await this.boss.deleteJob(QUEUE, id, { db: fromPrisma(tx) });
  };

  /** The jobs of one transaction have one time, and pg-boss then goes by their IDs. */
  private nextId(): string {
    return (this.sent++).toString(16).padStart(12, "0") + randomBytes(10).toString("hex");
  }

  private async find(db: Transaction, runner: string | undefined, queued: boolean): ReturnType<Queue["list"]> {
    const jobs = await this.boss.findJobs<Payload>(QUEUE, { db: fromPrisma(db), queued, limit: MOST_JOBS });
    const others = runner === undefined || jobs.length === 0 ? [] : await notServedBy(db, runner);
    return jobs.filter(({ groupId }) => !others.includes(groupId ?? "")).map(({ id, data }) => queuedFrom(id, data));
  }
}

async function repositoryOf(tx: Transaction, job: Job): Promise<string> {
  if ("repositoryId" in job) return job.repositoryId;
  return (await tx.task.findUniqueOrThrow({ where: { id: job.taskId }, select: { repositoryId: true } })).repositoryId;
}

/** The job of a repository that was removed is anyone's, so that it ends. */
async function notServedBy(db: Transaction, runner: string): Promise<string[]> {
  const rows = await db.repository.findMany({ select: { id: true, runner: true } });
  return rows.filter((row) => row.runner !== runner).map(({ id }) => id);
}
