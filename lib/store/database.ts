import { Mutex } from "async-mutex";
import { diskFull, saysDiskIsFull } from "@/lib/config/disk";
import { databaseUrl, dataDir } from "@/lib/config/environment";
import { perProcess } from "@/lib/config/per-process";
import { isFault } from "@/lib/domain/reasons";
import { ring } from "./bell";
import type { Prisma, PrismaClient } from "./generated/sqlite/client";
import type { Queue } from "./queue/queue";
import { spendReserveIfFull } from "./reserve";

/** Both clients come from one schema, so SQLite's types serve for Postgres too. */
export type Database = PrismaClient;
/** A `Database` also fits, for helpers that work with or without a transaction. */
export type Transaction = Prisma.TransactionClient;

/** Runs `work` in a transaction, once no other process is in one. */
export type InTurn = <T>(work: (tx: Transaction) => Promise<T>) => Promise<T>;

export interface Connection {
  client: Database;
  queue: Queue;
  inTurn: InTurn;
  close(): Promise<void>;
}

export const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 30_000 };

const state = perProcess<{ turn: Mutex; connection?: Promise<Connection> }>("database", () => ({ turn: new Mutex() }));

/** Opens and migrates the database on first use. */
export async function database(): Promise<Database> {
  return (await connection()).client;
}

export async function queue(): Promise<Queue> {
  return (await connection()).queue;
}

/**
 * Transactions run one at a time, across processes and on both databases. So what `work` read is still true when it
 * writes, and row IDs are committed in order. Keep `work` to queries on `tx`: everyone else waits for it, and on SQLite
 * so would its own query on `database()`. If Postgres goes away before the commit, `work` runs again. Every commit rings
 * the bell.
 */
export async function transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
  const result = await state.turn.runExclusive(async () => (await connection()).inTurn(work)).catch(explainFullDisk);
  ring();
  return result;
}

/** Lets waiting transactions finish first. The next use opens the database again. */
export function closeDatabase(): Promise<void> {
  return state.turn.runExclusive(async () => {
    const closing = state.connection;
    state.connection = undefined;
    await (await closing?.catch(() => undefined))?.close();
  });
}

function explainFullDisk(error: unknown): never {
  if (databaseUrl() || isFault(error) || !saysDiskIsFull(String(error))) throw error;
  spendReserveIfFull();
  throw diskFull();
}

function connection(): Promise<Connection> {
  state.connection ??= open().catch((error: unknown) => {
    state.connection = undefined;
    throw error;
  });
  return state.connection;
}

async function open(): Promise<Connection> {
  spendReserveIfFull();
  const url = databaseUrl();
  return url ? (await import("./postgres")).openPostgres(url) : (await import("./sqlite")).openSqlite(dataDir());
}
