import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { dataDir } from "@/lib/config/environment";
import { migratedSchemaPath, migrationSql, schemaPath } from "@/scripts/schema.mjs";
import { closeDatabase, database } from "./database";
import { migrationsFolder } from "./migrate";
import { migrateSqlite } from "./sqlite";
import { DATABASES, useDatabase } from "./testing/databases";

const schema = readFileSync(schemaPath, "utf8");
const grownSchema = schema.replace("model User {", "model User {\n  seenAt DateTime @default(now())");

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);

  test("the schema has not changed since the last `npm run migration`", async () => {
    expect(await migrationSql(kind, readFileSync(migratedSchemaPath, "utf8"), schema)).toBe("");
    expect(await migrationSql(kind, schema, grownSchema)).toContain("seenAt");
  });

  test("the migrations make every table and column that the client reads", async () => {
    const db = await database();
    const models = [...schema.matchAll(/^model (\w)(\w+)/gm)].map(([, first, rest]) => first.toLowerCase() + rest);
    expect(models).toContain("user");
    for (const model of models) expect(await db[model].findMany()).toEqual([]);
  });
});

test("both databases have the same migrations", () => {
  expect(readdirSync(migrationsFolder("postgres"))).toEqual(readdirSync(migrationsFolder("sqlite")));
});

describe("a later SQLite migration", () => {
  useDatabase("sqlite");

  /** Migrates a database that holds a user and a token, and returns what is left of them. */
  async function migrateWith(sql: string) {
    const db = await database();
    const user = { id: "u", email: "e", name: "n", role: "admin", passwordHash: "p" };
    await db.user.create({ data: { ...user, tokens: { create: { hash: "h" } } } });
    const folder = join(dataDir(), "migrations");
    cpSync(migrationsFolder("sqlite"), folder, { recursive: true });
    writeFileSync(join(folder, "9999_later.sql"), sql);
    const error = await migrateSqlite(join(dataDir(), "countersign.db"), folder).catch(({ message }) => message);
    return { error, users: await db.user.count(), tokens: await db.token.count() };
  }

  test("keeps the children of a table that it rebuilds", async () => {
    const sql = await migrationSql("sqlite", schema, grownSchema);
    expect(sql).toContain('DROP TABLE "User"');
    expect(await migrateWith(sql)).toEqual({ error: undefined, users: 1, tokens: 1 });
  });

  test.each([
    ["would orphan rows", 'DELETE FROM "User"', "rows of Token without their User"],
    ["fails half way", 'DELETE FROM "Token"; NONSENSE', "syntax error"],
  ])("changes nothing if it %s", async (_, sql, cause) => {
    expect(await migrateWith(sql)).toEqual({ error: expect.stringContaining(cause), users: 1, tokens: 1 });
  });
});

describe("a database that cannot be opened", () => {
  useDatabase("sqlite");

  test("is named, and left as it is, when the file is not SQLite's", async () => {
    const file = join(dataDir(), "countersign.db");
    writeFileSync(file, "x".repeat(5000));
    await expect(database()).rejects.toMatchObject({ code: "setup.database", message: expect.stringContaining(file) });
    expect(readFileSync(file, "utf8")).toBe("x".repeat(5000));
  });

  test("points at DATABASE_URL when Postgres is not there", async () => {
    vi.stubEnv("DATABASE_URL", `postgresql://user@localhost/db?host=${dataDir()}`);
    await expect(database()).rejects.toThrow("check DATABASE_URL");
    await closeDatabase();
  });
});
