// One schema serves both databases: this derives each one's client and migration SQL from it.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as engine from "@prisma/schema-engine-wasm/schema_engine_bg";
import { execa } from "execa";

const root = join(import.meta.dirname, "..");

export const PROVIDERS = ["sqlite", "postgres"];
export const schemaPath = join(root, "prisma", "schema.prisma");
export const migrationsPath = join(root, "prisma", "migrations");
/** The schema as it was when the last migration was written. */
export const migratedSchemaPath = join(migrationsPath, "migrated.prisma");

export async function generateClients() {
  await Promise.all(PROVIDERS.map(generateClient));
}

/**
 * The SQL that takes a database from one schema text to another; "" if there is none. `from` is "" at first.
 * It asks the engine's WebAssembly build, since the native one is a download, without which `prisma migrate diff`
 * prints nothing and succeeds.
 */
export async function migrationSql(provider, from, to) {
  loadEngine();
  const files = (schema) => [{ path: "schema.prisma", content: schemaFor(provider, schema) }];
  const state = (schema) => (schema ? { tag: "schemaDatamodel", files: files(schema) } : { tag: "empty" });
  const datamodels = files(to).map(({ path, content }) => [path, content]);
  const differ = await engine.SchemaEngine.new({ datamodels }, () => {}, emptyDatabase(provider));
  const { stdout } = await differ.diff({
    from: state(from),
    to: state(to),
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  if (/^(?!--)\S/m.test(stdout)) return `${stdout.replace(/^-- CreateSchema\n.*\n\n/, "").trimEnd()}\n`;
  return "";
}

function schemaFor(provider, schema) {
  if (provider === "sqlite") return schema;
  return schema.replace(/provider\s*=\s*"sqlite"/, 'provider = "postgresql"');
}

async function generateClient(provider) {
  const folder = mkdtempSync(join(tmpdir(), "countersign-schema-"));
  const output = `output = ${JSON.stringify(join(root, "lib", "store", "generated", provider))}`;
  const schema = schemaFor(provider, readFileSync(schemaPath, "utf8")).replace(/output\s*=.*/, () => output);
  const file = join(folder, "schema.prisma");
  writeFileSync(file, schema);
  // Generating never runs the native engine, but would download it unless some file is named in its place.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: file, CHECKPOINT_DISABLE: "1" };
  try {
    await execa("prisma", ["generate", "--schema", file], { cwd: root, preferLocal: true, env });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

let wasm;
function loadEngine() {
  if (wasm) return;
  const path = new URL("schema_engine_bg.wasm", import.meta.resolve("@prisma/schema-engine-wasm/schema_engine_bg"));
  wasm = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path)), { "./schema_engine_bg.js": engine });
  engine.__wbg_set_wasm(wasm.exports);
  wasm.exports.__wbindgen_start();
}

/** The engine wants a connection even to compare two texts. */
function emptyDatabase(provider) {
  const identity = { provider, adapterName: provider === "sqlite" ? "@prisma/adapter-libsql" : "@prisma/adapter-pg" };
  const nothing = async () => {};
  const connect = async () => ({
    ...identity,
    queryRaw: async () => ({ columnNames: [], columnTypes: [], rows: [] }),
    executeRaw: async () => 0,
    executeScript: nothing,
    startTransaction: nothing,
    dispose: nothing,
  });
  return bindMigrationAwareSqlAdapterFactory({ ...identity, connect, connectToShadowDb: connect });
}
