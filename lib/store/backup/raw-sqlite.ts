import { existsSync } from "node:fs";
import { dataDir } from "@/lib/config/environment";
import { Fault } from "@/lib/domain/reasons";
import { migrationsFolder } from "../migrate";
import { refuseOrphans, sqliteFile, targetOf, withSqlite } from "../sqlite";
import type { SqliteTransaction } from "../sqlite-adapter";
import { columnList, isoTime, quoted, type Raw, type Table, type Value } from "./raw";

type Kind = Table["columns"][number]["kind"];

const KINDS: Record<string, Kind> = { DATETIME: "time", BOOLEAN: "boolean", BLOB: "bytes" };

export function withRawSqlite<T>(mode: "read" | "write", work: (raw: Raw) => Promise<T>): Promise<T> {
  const file = sqliteFile(dataDir());
  if (mode === "read" && !existsSync(file)) {
    throw new Fault("setup.database", `There is no database in ${dataDir()}; check --data-dir, or set DATABASE_URL.`);
  }
  return withSqlite(file, mode === "read" ? "deferred" : "write", (tx) =>
    work({
      ...targetOf(tx),
      folder: migrationsFolder("sqlite"),
      catalog: () => catalog(tx),
      read: (table, batchSize) => read(tx, table, batchSize),
      insert: (table, rows) => insert(tx, table, rows),
      settle: () => refuseOrphans(tx),
    }),
  );
}

async function catalog(tx: SqliteTransaction): Promise<Table[]> {
  const tables = [];
  for (const table of (await tx.execute("SELECT name FROM sqlite_master WHERE type = 'table'")).rows) {
    const name = String(table.name);
    const columns = await tx.execute({ sql: "SELECT name, type FROM pragma_table_info(?)", args: [name] });
    const keys = await tx.execute({ sql: 'SELECT "table" FROM pragma_foreign_key_list(?)', args: [name] });
    tables.push({
      name,
      columns: columns.rows.map((row) => ({ name: String(row.name), kind: KINDS[String(row.type)] ?? "plain" })),
      parents: keys.rows.map((row) => String(row.table)),
    });
  }
  return tables;
}

async function* read(tx: SqliteTransaction, table: Table, batchSize: number): AsyncGenerator<Value[][]> {
  const sql = `SELECT ${columnList(table)}, rowid AS _row FROM ${quoted(table.name)} WHERE rowid > ? ORDER BY rowid LIMIT ?`;
  for (let after = 0; ; ) {
    const { rows } = await tx.execute({ sql, args: [after, batchSize] });
    if (rows.length === 0) return;
    after = Number(rows.at(-1)?._row);
    yield rows.map((row) => table.columns.map(({ kind }, index) => fromStored(row[index], kind)));
  }
}

async function insert(tx: SqliteTransaction, table: Table, rows: Value[][]): Promise<void> {
  const places = rows.map((row) => `(${row.map(() => "?").join(", ")})`).join(", ");
  const args = rows.flatMap((row) => row.map((value, index) => toStored(value, table.columns[index]?.kind)));
  await tx.execute({ sql: `INSERT INTO ${quoted(table.name)} (${columnList(table)}) VALUES ${places}`, args });
}

function fromStored(value: unknown, kind: Kind): Value {
  if (value === null || kind === "plain") return value as Value;
  if (kind === "bytes") return Buffer.from(value as ArrayBuffer).toString("base64");
  return kind === "time" ? isoTime(String(value)) : Boolean(value);
}

/** Times are compared as text, so they must be spelled as Prisma spells them. */
function toStored(value: Value, kind: Kind | undefined): Value | Buffer {
  if (typeof value !== "string") return value;
  return kind === "bytes" ? Buffer.from(value, "base64") : kind === "time" ? value.replace("Z", "+00:00") : value;
}
