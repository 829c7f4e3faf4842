import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { Fault, isFault } from "@/lib/domain/reasons";
import { FORMAT, type Line, writeLines } from "./file";
import { layoutOf, type Raw, withRaw } from "./raw";

/** How many rows each table has. */
export type Counts = Record<string, number>;

const BATCH = { rows: 200, withBytes: 10 };

/** Every table as it was at one moment, while others go on writing. The file appears only once it is whole. */
export async function backUp(file: string): Promise<Counts> {
  if (existsSync(file)) throw new Fault("input.backup", `${file} exists already; choose another name, or delete it.`);
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  const counts: Counts = {};
  try {
    await withRaw("read", (raw) => writeLines(draft, linesOf(raw, counts)));
    await rename(draft, file);
    return counts;
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    if (isFault(error)) throw error;
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    const cause = syscall ? `(${code}); check its folder and disk` : `(${message}); check the database`;
    throw new Fault("setup.backup", `${file} was not written ${cause}, then try again.`);
  }
}

async function* linesOf(raw: Raw, counts: Counts): AsyncGenerator<Line[]> {
  const { migrations, tables } = await layoutOf(raw);
  if (migrations.length === 0) {
    throw new Fault("setup.database", "This database holds no Countersign data; check DATABASE_URL and --data-dir.");
  }
  yield [{ ...FORMAT, at: new Date().toISOString(), migrations }];
  for (const table of tables) {
    yield [{ table: table.name, columns: table.columns.map(({ name }) => name) }];
    const hasBytes = table.columns.some(({ kind }) => kind === "bytes");
    for await (const rows of raw.read(table, hasBytes ? BATCH.withBytes : BATCH.rows)) {
      counts[table.name] = (counts[table.name] ?? 0) + rows.length;
      yield rows;
    }
  }
  yield [{ end: true }];
}
