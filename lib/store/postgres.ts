import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { Fault, isFault } from "@/lib/domain/reasons";
import { type Connection, type Database, type InTurn, TRANSACTION_LIMITS } from "./database";
import { requireOwnName } from "./fence";
import { PrismaClient } from "./generated/postgres/client";
import { migrate, migrationsFolder } from "./migrate";
import { CHANNEL } from "./postgres-bell";
import { outlastOutage, withPatientReads } from "./postgres-outage";
import { BossQueue, startBoss } from "./queue/boss";
import type { Queue } from "./queue/queue";
import { TableQueue } from "./queue/table";

/** Held until the transaction ends. The number is arbitrary, and must never change. */
export const WRITE_LOCK = "SELECT pg_advisory_xact_lock(48704870)";

/** A process that freezes with the lock is cut off before the others give up. The ring is sent on commit. */
const TAKE_TURN = `${WRITE_LOCK}, set_config('idle_in_transaction_session_timeout', '15s', true), pg_notify('${CHANNEL}', '')`;

export function openPostgres(url: string): Promise<Connection> {
  return open(url).catch(explain);
}

/** A connection of its own, for work that Prisma cannot do. */
export async function connectPostgres(url: string): Promise<pg.Client> {
  const client = new pg.Client(configFor(url)).on("error", () => {});
  await client.connect().catch(explain);
  return client;
}

async function open(url: string): Promise<Connection> {
  await migratePostgres(await connectPostgres(url));
  // An idle connection that breaks is dropped from the pool, and nobody needs to hear of it.
  const pool = withPatientReads(new pg.Pool({ ...configFor(url), allowExitOnIdle: true }).on("error", () => {}));
  const boss = await startBoss(pool);
  const client = new PrismaClient({ adapter: new PrismaPg(pool) }) as unknown as Database;
  const inTurn = turnsOn(client);
  const queue = new BossQueue(boss, inTurn);
  await takeOverTable(client, inTurn, queue);
  const close = async (): Promise<void> => {
    await boss.stop();
    await client.$disconnect();
    await pool.end();
  };
  return { client, queue, inTurn, close };
}

/** If the connection is lost during the commit, nobody knows whether that counted, so it is not done again. */
function turnsOn(client: Database): InTurn {
  return (work) => {
    let committing = false;
    const fenced: typeof work = async (tx) => {
      await tx.$executeRawUnsafe(TAKE_TURN);
      await requireOwnName(tx);
      const result = await work(tx);
      committing = true;
      return result;
    };
    return outlastOutage(
      () => client.$transaction(fenced, TRANSACTION_LIMITS),
      () => !committing,
    );
  };
}

/** A restore leaves its jobs in the table. */
async function takeOverTable(client: Database, inTurn: InTurn, queue: Queue): Promise<void> {
  if ((await client.job.count()) === 0) return;
  await inTurn(async (tx) => {
    for (const { job, restarts } of await new TableQueue().list(tx)) await queue.add(tx, job, restarts);
    await tx.job.deleteMany();
  });
}

async function migratePostgres(client: pg.Client): Promise<void> {
  try {
    const query = (sql: string): Promise<pg.QueryResult> => client.query(sql);
    await query(`BEGIN; ${WRITE_LOCK}`);
    await migrate({ run: query, select: query }, migrationsFolder("postgres"));
    await query("COMMIT");
  } finally {
    await client.end();
  }
}

function configFor(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    connectionTimeoutMillis: 20_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
}

function explain(error: NodeJS.ErrnoException): never {
  if (isFault(error)) throw error;
  throw new Fault(
    "setup.database",
    `Postgres cannot be used (${error.message || error.code}); check DATABASE_URL, or unset it to use SQLite.`,
  );
}
