import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "@/lib/config/package-root";
import { Fault } from "@/lib/domain/reasons";

/** An open transaction that holds the database's write lock. */
export interface MigrationTarget {
  run(script: string): Promise<unknown>;
  select(query: string): Promise<{ rows: Record<string, unknown>[] }>;
}

export function migrationsFolder(provider: "sqlite" | "postgres"): string {
  return join(packageRoot, "prisma", "migrations", provider);
}

/** Applies the folder's migrations that the database lacks, or `only` those, and says whether there were any. */
export async function migrate(target: MigrationTarget, folder: string, only?: string[]): Promise<boolean> {
  await target.run('CREATE TABLE IF NOT EXISTS "_Migration" ("name" TEXT NOT NULL PRIMARY KEY)');
  const applied = await appliedMigrations(target, folder);
  const pending = knownMigrations(folder).filter((name) => !applied.includes(name) && (only?.includes(name) ?? true));
  for (const name of pending) {
    await target.run(readFileSync(join(folder, name), "utf8"));
    await target.run(`INSERT INTO "_Migration" ("name") VALUES ('${name}')`);
  }
  return pending.length > 0;
}

/** Throws if one is not in the folder. */
export async function appliedMigrations(target: MigrationTarget, folder: string): Promise<string[]> {
  const applied = (await target.select('SELECT "name" FROM "_Migration"')).rows.map(({ name }) => String(name));
  const unknown = applied.find((name) => !knownMigrations(folder).includes(name));
  if (!unknown) return applied.sort();
  throw new Fault(
    "setup.database_newer",
    `A newer Countersign has changed this database (migration ${unknown}); upgrade this one to open it.`,
  );
}

export function knownMigrations(folder: string): string[] {
  return readdirSync(folder)
    .filter((file) => /^\w+\.sql$/.test(file))
    .sort();
}
