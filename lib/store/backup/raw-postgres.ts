import pg from "pg";
import { migrationsFolder } from "../migrate";
import { connectPostgres, WRITE_LOCK } from "../postgres";
import { QUEUE } from "../queue/boss";
import { columnList, isoTime, quoted, type Raw, type Table, type Value } from "./raw";

const BEGIN = { read: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", write: `BEGIN; ${WRITE_LOCK}` };

const CATALOG = `
  SELECT relname AS name,
    (SELECT json_agg(json_build_object('name', attname, 'kind', CASE atttypid::regtype
        WHEN 'timestamp'::regtype THEN 'time' WHEN 'boolean'::regtype THEN 'boolean' WHEN 'bytea'::regtype THEN 'bytes'
        ELSE 'plain' END) ORDER BY attnum)
      FROM pg_attribute WHERE attrelid = own.oid AND attnum > 0 AND NOT attisdropped) AS columns,
    ARRAY(SELECT parent.relname::text FROM pg_constraint JOIN pg_class parent ON parent.oid = confrelid
      WHERE conrelid = own.oid) AS parents
  FROM pg_class own JOIN pg_namespace space ON space.oid = relnamespace
  WHERE relkind = 'r' AND nspname = current_schema()`;

/** pg-boss's jobs go into the file as rows of SQLite's queue, after any that it has not taken over yet. */
const JOBS = `(
  SELECT (row_number() OVER (ORDER BY created_on NULLS FIRST, place, uuid))::int AS id, payload FROM (
    SELECT payload, NULL AS created_on, id AS place, NULL AS uuid FROM "Job"
    UNION ALL SELECT data::text, created_on, 0, id FROM pgboss.job WHERE name = '${QUEUE}'
  ) AS open
) AS jobs`;

const { BYTEA, TIMESTAMP } = pg.types.builtins;
const types = new pg.TypeOverrides();
types.setTypeParser(TIMESTAMP, isoTime);
types.setTypeParser(BYTEA, (text: string) => pg.types.getTypeParser(BYTEA)(text).toString("base64"));

export async function withRawPostgres<T>(
  url: string,
  mode: "read" | "write",
  work: (raw: Raw) => Promise<T>,
): Promise<T> {
  const client = await connectPostgres(url);
  const query = (sql: string): Promise<pg.QueryResult> => client.query(sql);
  try {
    await query(BEGIN[mode]);
    const result = await work({
      run: query,
      select: query,
      folder: migrationsFolder("postgres"),
      catalog: async () => (await query(CATALOG)).rows,
      read: (table, batchSize) => read(client, table, batchSize),
      insert: (table, rows) => insert(client, table, rows),
      settle: (tables) => advanceSequences(client, tables),
    });
    await query("COMMIT");
    return result;
  } finally {
    await client.end();
  }
}

async function* read(client: pg.Client, table: Table, batchSize: number): AsyncGenerator<Value[][]> {
  const source = table.name === "Job" ? JOBS : quoted(table.name);
  await client.query(`DECLARE backup NO SCROLL CURSOR FOR SELECT ${columnList(table)} FROM ${source}`);
  for (;;) {
    const { rows } = await client.query({ text: `FETCH ${batchSize} FROM backup`, rowMode: "array", types });
    if (rows.length === 0) break;
    yield rows;
  }
  await client.query("CLOSE backup");
}

async function insert(client: pg.Client, table: Table, rows: Value[][]): Promise<void> {
  let count = 0;
  const places = rows.map((row) => `(${row.map(() => `$${++count}`).join(", ")})`).join(", ");
  const values = rows.flatMap((row) => row.map((value, index) => toStored(value, table.columns[index]?.kind)));
  await client.query(`INSERT INTO ${quoted(table.name)} (${columnList(table)}) VALUES ${places}`, values);
}

/** Postgres has no NUL in text. Whatever is hashed is JSON, which escapes it, so this changes no hash. */
function toStored(value: Value, kind: string | undefined): Value | Buffer {
  if (typeof value !== "string") return value;
  return kind === "bytes" ? Buffer.from(value, "base64") : value.replaceAll("\0", "\uFFFD");
}

async function advanceSequences(client: pg.Client, tables: Table[]): Promise<void> {
  for (const { name, columns } of tables) {
    for (const column of columns) {
      const { rows } = await client.query("SELECT pg_get_serial_sequence($1, $2) AS name", [quoted(name), column.name]);
      const advance = `SELECT setval($1, max(${quoted(column.name)})) FROM ${quoted(name)}`;
      if (rows[0].name) await client.query(advance, [rows[0].name]);
    }
  }
}
