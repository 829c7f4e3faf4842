import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { Fault, isFault } from "@/lib/domain/reasons";
import { type Connection, type InTurn, TRANSACTION_LIMITS } from "./database";
import { PrismaClient } from "./generated/sqlite/client";
import { type MigrationTarget, migrate, migrationsFolder } from "./migrate";
import { TableQueue } from "./queue/table";
import { isBusy, SharedFileAdapter, type SqliteClient, type SqliteTransaction } from "./sqlite-adapter";

const LOCK_WAIT_MS = 20_000;

export async function openSqlite(dataFolder: string): Promise<Connection> {
  const file = sqliteFile(dataFolder);
  await migrateSqlite(file, migrationsFolder("sqlite")).catch((error: Error) => {
    if (isFault(error)) throw error;
    throw new Fault("setup.database", `${file} cannot be opened (${error.message}); check the file and its disk.`);
  });
  const client = new PrismaClient({ adapter: new SharedFileAdapter(configFor(file)) });
  const inTurn: InTurn = (work) => client.$transaction(work, TRANSACTION_LIMITS);
  return { client, queue: new TableQueue(), inTurn, close: () => client.$disconnect() };
}

export function sqliteFile(dataFolder: string): string {
  return join(dataFolder, "countersign.db");
}

export function migrateSqlite(file: string, folder: string): Promise<void> {
  return withSqlite(file, "write", async (tx) => {
    if (await migrate(targetOf(tx), folder)) await refuseOrphans(tx);
  });
}

/** One transaction on a connection of its own, for work that Prisma cannot do. A "deferred" one holds up no writer. */
export async function withSqlite<T>(
  file: string,
  mode: "write" | "deferred",
  work: (tx: SqliteTransaction) => Promise<T>,
): Promise<T> {
  const config = configFor(file);
  const client = new PrismaLibSql(config).createClient(config);
  try {
    await enterWalMode(client);
    // With foreign keys on, rebuilding a table deletes its children. Inside a transaction this switch does nothing.
    await client.execute("PRAGMA foreign_keys = OFF");
    const tx = await client.transaction(mode);
    try {
      const result = await work(tx);
      await tx.commit();
      return result;
    } finally {
      tx.close();
    }
  } finally {
    client.close();
  }
}

export function targetOf(tx: SqliteTransaction): MigrationTarget {
  return { run: (sql) => tx.executeMultiple(sql), select: (sql) => tx.execute(sql) };
}

export async function refuseOrphans(tx: SqliteTransaction): Promise<void> {
  const [orphan] = (await tx.execute("PRAGMA foreign_key_check")).rows;
  if (orphan) throw new Error(`that would leave rows of ${orphan.table} without their ${orphan.parent}`);
}

function configFor(file: string): { url: string; timeout: number } {
  return { url: pathToFileURL(file).href, timeout: LOCK_WAIT_MS };
}

/** When two processes make this switch together, SQLite refuses one at once instead of letting it wait. */
async function enterWalMode(client: SqliteClient, deadline: number = Date.now() + LOCK_WAIT_MS): Promise<void> {
  try {
    await client.executeMultiple("PRAGMA journal_mode = WAL");
  } catch (error) {
    if (!isBusy(error) || Date.now() > deadline) throw error;
    await setTimeout(10);
    await enterWalMode(client, deadline);
  }
}
