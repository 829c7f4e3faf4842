import { databaseUrl } from "@/lib/config/environment";
import { Fault, isFault } from "@/lib/domain/reasons";
import { isOnline } from "@/lib/domain/runner";
import { knownMigrations, migrate, migrationsFolder } from "../migrate";
import type { Counts } from "./back-up";
import { checkFile, readLines } from "./file";
import { layoutOf, quoted, type Raw, type Table, type Value, withRaw } from "./raw";

/** What a start leaves even if nobody ever signs in. */
const NOBODYS_DATA = ["Setting", "Runner", "SignInFailures", "Challenge"];
const BATCH = { rows: 200, characters: 4_000_000 };

/**
 * Fills an empty database in one transaction: it makes the tables as they were when the file was written, and
 * migrates them afterwards. Repositories come back free, since their runners may not.
 */
export async function restore(file: string): Promise<{ at: string; counts: Counts }> {
  const { at, migrations } = await checkFile(file, knownMigrations(migrationsFolder("sqlite")));
  const counts = await withRaw("write", async (raw) => {
    await clear(raw);
    await migrate(raw, raw.folder, migrations);
    const { tables } = await layoutOf(raw);
    const loaded = await load(raw, tables, file);
    await raw.settle(tables);
    await migrate(raw, raw.folder);
    await raw.run('UPDATE "Repository" SET "runner" = NULL; DELETE FROM "Runner"');
    return loaded;
  }).catch((error: Error) => {
    if (isFault(error)) throw error;
    throw new Fault("setup.restore", `${file} was not restored (${error.message}), and nothing was changed.`);
  });
  return { at, counts };
}

async function clear(raw: Raw): Promise<void> {
  const { tables } = await layoutOf(raw);
  for (const { name } of tables.filter((table) => !NOBODYS_DATA.includes(table.name))) {
    if ((await raw.select(`SELECT 1 FROM ${quoted(name)} LIMIT 1`)).rows.length === 0) continue;
    const other = databaseUrl() ? "point DATABASE_URL at an empty database" : "choose a new folder with --data-dir";
    throw new Fault("conflict.restore", `This database holds data already, which a restore never replaces; ${other}.`);
  }
  const runners = tables.find(({ name }) => name === "Runner");
  if (runners && databaseUrl()) await refuseOnlineRunners(raw, runners);
  for (const { name } of tables.toReversed()) await raw.run(`DROP TABLE ${quoted(name)}`);
  await raw.run('DROP TABLE IF EXISTS "_Migration"');
}

async function refuseOnlineRunners(raw: Raw, table: Table): Promise<void> {
  const columns = ["seenAt", "stopped"].flatMap((name) => table.columns.filter((column) => column.name === name));
  for await (const rows of raw.read({ ...table, columns }, BATCH.rows)) {
    if (rows.some(([at, stopped]) => isOnline({ seenAt: new Date(String(at)), stopped: !!stopped }, Date.now()))) {
      throw new Fault("conflict.restore", "A runner is using this database; stop it, then restore.");
    }
  }
}

async function load(raw: Raw, tables: Table[], file: string): Promise<Counts> {
  const counts: Counts = {};
  let table: Table | undefined;
  let [rows, characters]: [Value[][], number] = [[], 0];
  for await (const line of readLines(file)) {
    if (Array.isArray(line)) {
      rows.push(line);
      characters += line.reduce<number>((sum, value) => sum + String(value).length, 0);
      if (rows.length < BATCH.rows && characters < BATCH.characters) continue;
    }
    if (table && rows.length > 0) {
      await raw.insert(table, rows);
      counts[table.name] = (counts[table.name] ?? 0) + rows.length;
    }
    [rows, characters] = [[], 0];
    if ("table" in line) table = tableFor(tables, line);
  }
  return counts;
}

/** The database's own table, with its columns in the file's order. */
function tableFor(tables: Table[], heading: { table: string; columns: string[] }): Table {
  const table = tables.find(({ name }) => name === heading.table);
  const columns = heading.columns.flatMap((name) => table?.columns.find((column) => column.name === name) ?? []);
  if (table && columns.length === heading.columns.length) return { ...table, columns };
  throw new Error(`its table ${heading.table} is not one that its migrations make`);
}
