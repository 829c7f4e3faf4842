import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../lib/domain/hash";
import { migrationsFolder } from "../../lib/store/migrate";

export function hashFirstMigrations() {
  const hashOf = (provider) => sha256(readFileSync(join(migrationsFolder(provider), "0001_init.sql")));
  return { sqlite: hashOf("sqlite"), postgres: hashOf("postgres") };
}
