import { setTimeout as delay } from "node:timers/promises";
import type pg from "pg";
import { Fault, isFault } from "@/lib/domain/reasons";
import { isRunnerProcess } from "./fence";

const RETRY_MS = 250;
/** A step would lose its work, while a person would rather be told. */
const PATIENCE_MS = { runner: 900_000, other: 5000 };

/** As the system, `pg`, Prisma and the server itself each put it. */
const SIGNS =
  /\b(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|EAI_AGAIN|ENOTFOUND|connect ENOENT|57P0[123]|25P03|P100[18]|P1017|DatabaseNotReachable|ConnectionClosed|SocketTimeout)\b|Connection terminated|is not queryable/;

/** Tries again while Postgres is away, as in a restart, unless the attempt may have changed something. */
export async function outlastOutage<T>(attempt: () => Promise<T>, isSafe: () => boolean = () => true): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS[isRunnerProcess() ? "runner" : "other"];
  for (; ; await delay(RETRY_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if (!isOutage(error)) throw error;
      if (isSafe() && Date.now() < deadline) continue;
      const message = "The connection to Postgres was lost; check that it is running, then retry.";
      throw new Fault("setup.database", message, String(error));
    }
  }
}

/** Reads outside a transaction go through `query`. */
export function withPatientReads(pool: pg.Pool): pg.Pool {
  const direct = pool.query.bind(pool);
  const query = (config: string | pg.QueryConfig, values?: unknown[]): Promise<pg.QueryResult> => {
    const isRead = /^\s*SELECT\b/.test(typeof config === "string" ? config : config.text);
    return outlastOutage(
      () => direct(config, values),
      () => isRead,
    );
  };
  return Object.assign(pool, { query });
}

function isOutage(error: unknown): boolean {
  if (!(error instanceof Error) || isFault(error)) return false;
  const { code, meta, cause } = error as Error & { code?: string; meta?: object };
  return SIGNS.test(`${error.message} ${code} ${JSON.stringify([meta, cause])}`);
}
