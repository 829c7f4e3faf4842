import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { execaNode } from "execa";
import { describe, expect, test, vi } from "vitest";
import { onRing } from "./bell";
import { closeDatabase, database, transaction } from "./database";
import { keptSetting } from "./settings";
import { DATABASES, useDatabase } from "./testing/databases";
import { runnable } from "./testing/runnable";

const entries = async () =>
  (await (await database()).logChunk.findMany({ orderBy: { id: "asc" } })).map((j) => j.entries);

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);

  test("a commit outlives the connection, and rings the bell", async () => {
    await database();
    const heard = vi.fn();
    const stop = onRing(heard);
    await transaction((tx) => tx.logChunk.create({ data: { taskId: "", entries: "kept" } }));
    await new Promise(setImmediate);
    stop();
    expect(heard).toHaveBeenCalled();
    await closeDatabase();
    expect(await entries()).toEqual(["kept"]);
  });

  test("another caller's query neither sees an open transaction nor is rolled back with it", async () => {
    const db = await database();
    let others: Promise<unknown[]> | undefined;
    const failing = transaction(async (tx) => {
      await tx.logChunk.create({ data: { taskId: "", entries: "undone" } });
      others = Promise.all([
        db.logChunk.count({ where: { entries: "undone" } }),
        db.logChunk.create({ data: { taskId: "", entries: "mine" } }),
      ]);
      await setTimeout(50);
      throw new Error("changed my mind");
    });
    await expect(failing).rejects.toThrow("changed my mind");
    expect((await others)?.[0]).toBe(0);
    await closeDatabase();
    expect(await entries()).toEqual(["mine"]);
  });

  test("a row that points at nothing is refused, and the next write is still committed", async () => {
    const orphan = transaction((tx) => tx.token.create({ data: { hash: "h", userId: "nobody" } }));
    await expect(orphan).rejects.toMatchObject({ code: "P2003" });
    await transaction((tx) => tx.logChunk.create({ data: { taskId: "", entries: "next" } }));
    await closeDatabase();
    expect(await entries()).toEqual(["next"]);
  });

  test("three processes that migrate and write at once lose nothing", async () => {
    const program = await runnable(join(import.meta.dirname, "testing", "increment.ts"));
    await Promise.all(["a", "b", "c"].map((name) => execaNode(program, [name, "100"])));
    expect(await keptSetting("counter", () => "unset")).toBe("300");
    expect(new Set(await entries()).size).toBe(300);
  });

  test("callers that ask for a setting together get one value", async () => {
    const values = await Promise.all(["a", "b", "c"].map((value) => keptSetting("key", () => value)));
    expect(new Set(values).size).toBe(1);
  });

  test("a database that a newer version has migrated is refused", async () => {
    await (await database()).$executeRaw`INSERT INTO "_Migration" VALUES ('9999_future.sql')`;
    await closeDatabase();
    await expect(database()).rejects.toMatchObject({ code: "setup.database_newer" });
  });
});
