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

/** Applies the folder's migrations that the database lacks, and says whether there were any. */
export async function migrate(target: MigrationTarget, folder: string): Promise<boolean> {
  await target.run('CREATE TABLE IF NOT EXISTS "_Migration" ("name" TEXT NOT NULL PRIMARY KEY)');
  const applied = (await target.select('SELECT "name" FROM "_Migration"')).rows.map(({ name }) => String(name));
  const known = readdirSync(folder).filter((file) => /^\w+\.sql$/.test(file));
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new Fault(
      "setup.database_newer",
      `A newer Countersign has changed this database (migration ${unknown}); upgrade this one to open it.`,
    );
  }
  const pending = known.filter((name) => !applied.includes(name)).sort();
  for (const name of pending) {
    await target.run(readFileSync(join(folder, name), "utf8"));
    await target.run(`INSERT INTO "_Migration" ("name") VALUES ('${name}')`);
  }
  return pending.length > 0;
}
