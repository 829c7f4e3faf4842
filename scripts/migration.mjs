// Writes both databases' migration for what changed in prisma/schema.prisma, and generates the clients again.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { program } from "commander";
import { generateClients, migratedSchemaPath, migrationSql, migrationsPath, PROVIDERS, schemaPath } from "./schema.mjs";

program
  .name("npm run migration --")
  .argument("<name>", "what the migration does, such as add_comments")
  .option("--reset", "replace every migration with this one; existing databases must then be deleted")
  .parse();

const [name] = program.args;
if (!/^\w+$/.test(name)) program.error("A migration's name holds only letters, digits and underscores.");

const { reset } = program.opts();
const from = !reset && existsSync(migratedSchemaPath) ? readFileSync(migratedSchemaPath, "utf8") : "";
const to = readFileSync(schemaPath, "utf8");
const scripts = [];
for (const provider of PROVIDERS) scripts.push({ provider, sql: await migrationSql(provider, from, to) });
if (scripts.every(({ sql }) => sql === "")) program.error("No table has changed since the last migration.");

if (reset) rmSync(migrationsPath, { recursive: true, force: true });
for (const { provider, sql } of scripts) {
  const folder = join(migrationsPath, provider);
  mkdirSync(folder, { recursive: true });
  const file = join(folder, `${String(readdirSync(folder).length + 1).padStart(4, "0")}_${name}.sql`);
  writeFileSync(file, sql);
  console.log(`Wrote ${file}`);
}
writeFileSync(migratedSchemaPath, to);
await generateClients();
