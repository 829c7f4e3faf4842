import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { Fault, isFault } from "@/lib/domain/reasons";
import type { Connection, Database } from "./database";
import { PrismaClient } from "./generated/postgres/client";
import { migrate, migrationsFolder } from "./migrate";

/** Held until the transaction ends. The number is arbitrary, and must never change. */
const WRITE_LOCK = "SELECT pg_advisory_xact_lock(48704870)";

export async function openPostgres(url: string): Promise<Connection> {
  const config = { connectionString: url, connectionTimeoutMillis: 20_000 };
  await migratePostgres(config).catch((error: NodeJS.ErrnoException) => {
    if (isFault(error)) throw error;
    throw new Fault(
      "setup.database",
      `Postgres cannot be used (${error.message || error.code}); check DATABASE_URL, or unset it to use SQLite.`,
    );
  });
  return {
    client: new PrismaClient({ adapter: new PrismaPg({ ...config, allowExitOnIdle: true }) }) as unknown as Database,
    awaitTurn: (tx) => tx.$executeRawUnsafe(WRITE_LOCK),
  };
}

async function migratePostgres(config: pg.ClientConfig): Promise<void> {
  const client = new pg.Client(config);
  await client.connect();
  try {
    const query = (sql: string): Promise<pg.QueryResult> => client.query(sql);
    await query(`BEGIN; ${WRITE_LOCK}`);
    await migrate({ run: query, select: query }, migrationsFolder("postgres"));
    await query("COMMIT");
  } finally {
    await client.end();
  }
}
