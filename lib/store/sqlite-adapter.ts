import { PrismaLibSql } from "@prisma/adapter-libsql";

type Config = Parameters<PrismaLibSql["createClient"]>[0];
export type SqliteClient = ReturnType<PrismaLibSql["createClient"]>;
export type SqliteTransaction = Awaited<ReturnType<SqliteClient["transaction"]>>;
type Statement = Parameters<SqliteTransaction["execute"]>[0];

const PRAGMAS = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON";

export function isBusy(error: unknown): boolean {
  return (error as { code?: string }).code === "SQLITE_BUSY";
}

/**
 * The stock adapter loses acknowledged writes when two processes share a file. This one keeps a single connection,
 * and relies on the stock adapter's own lock to hold other queries back while a transaction is open on it.
 */
export class SharedFileAdapter extends PrismaLibSql {
  override createClient(config: Config): SqliteClient {
    const client = super.createClient(config);
    const direct = client.execute.bind(client);
    let ready = client.executeMultiple(PRAGMAS);

    // Once it has been refused a lock, a libsql connection reports success and commits nothing.
    const execute = async (statement: Statement): ReturnType<SqliteClient["execute"]> => {
      await ready;
      try {
        return await direct(statement);
      } catch (error) {
        if (isBusy(error)) {
          client.reconnect();
          ready = client.executeMultiple(PRAGMAS);
        }
        throw error;
      }
    };

    // `executeMultiple` rolls back what is still open, and unlike ROLLBACK does not mind if nothing is.
    const rollback = (): Promise<void> => client.executeMultiple("");
    const commit = (): Promise<void> => client.executeMultiple("COMMIT");

    // A deferred transaction that has read cannot wait for the write lock, so take it at the start.
    const transaction = async (): Promise<Partial<SqliteTransaction>> => {
      await execute("BEGIN IMMEDIATE");
      return { execute: direct, commit, rollback };
    };

    return Object.assign(client, { execute, transaction });
  }
}
