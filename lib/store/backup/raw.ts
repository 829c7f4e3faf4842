// A backup goes by the database's own catalog and not by Prisma's client, which knows only today's tables.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { databaseUrl } from "@/lib/config/environment";
import { appliedMigrations, type MigrationTarget } from "../migrate";

/** As in the file: times are ISO text, and bytes base64. */
export type Value = string | number | boolean | null;

export interface Table {
  name: string;
  columns: { name: string; kind: "time" | "boolean" | "bytes" | "plain" }[];
  /** The tables that its rows point at. */
  parents: string[];
}

/** An open transaction that sees the database at one moment. */
export interface Raw extends MigrationTarget {
  /** Of this database's migrations. */
  folder: string;
  catalog(): Promise<Table[]>;
  read(table: Table, batchSize: number): AsyncIterable<Value[][]>;
  insert(table: Table, rows: Value[][]): Promise<void>;
  /** After the last insert: checks references and moves sequences on, where the database does not by itself. */
  settle(tables: Table[]): Promise<void>;
}

/** Writing holds the lock that every transaction waits for; reading holds up nobody. */
export async function withRaw<T>(mode: "read" | "write", work: (raw: Raw) => Promise<T>): Promise<T> {
  const url = databaseUrl();
  if (url) return (await import("./raw-postgres")).withRawPostgres(url, mode, work);
  return (await import("./raw-sqlite")).withRawSqlite(mode, work);
}

/** Our tables, each after those that it points at. A schema on Postgres may hold other people's too. */
export async function layoutOf(raw: Raw): Promise<{ migrations: string[]; tables: Table[] }> {
  const all = await raw.catalog();
  const migrations = all.some(({ name }) => name === "_Migration") ? await appliedMigrations(raw, raw.folder) : [];
  const sql = migrations.map((name) => readFileSync(join(raw.folder, name), "utf8")).join("\n");
  const ours = all.filter(({ name }) => sql.includes(quoted(name))).sort((a, b) => (a.name < b.name ? -1 : 1));
  const ordered = new Set<Table>();
  const visit = (table: Table): void => {
    for (const parent of ours) if (parent !== table && table.parents.includes(parent.name)) visit(parent);
    ordered.add(table);
  };
  ours.forEach(visit);
  return { migrations, tables: [...ordered] };
}

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function columnList({ columns }: Table): string {
  return columns.map(({ name }) => quoted(name)).join(", ");
}

/** Both databases keep times in UTC, and do not always say so. */
export function isoTime(stored: string): string {
  return new Date(/(Z|[+-]\d\d:\d\d)$/.test(stored) ? stored : `${stored.replace(" ", "T")}Z`).toISOString();
}
