import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { countersign } from "../../cli/testing/countersign";
import { recordHeartbeat } from "../../lib/commands/runner/record-heartbeat";
import { dataDir } from "../../lib/config/environment";
import { listTasks } from "../../lib/queries/list-tasks";
import { backUp } from "../../lib/store/backup/back-up";
import { restore } from "../../lib/store/backup/restore";
import { putBlob } from "../../lib/store/blobs";
import { closeDatabase, database, transaction } from "../../lib/store/database";
import { Prisma } from "../../lib/store/generated/sqlite/client";
import { countRestarts, openJobs } from "../../lib/store/jobs";
import { keptSetting } from "../../lib/store/settings";
import { DATABASES, useDatabase } from "../../lib/store/testing/databases";
import { requested } from "../testing/staging";
import { addSampleData } from "./sample-data";

const FIXTURE = join(import.meta.dirname, "first-format.gz");
const linesOf = (file) => gunzipSync(readFileSync(file)).toString().trimEnd().split("\n");
const models = Object.keys(Prisma.ModelName);

/** Through the client, and so by other code than the backup's. Runners are not carried over, and jobs get new IDs. */
async function contents() {
  const db = await database();
  const all = { jobs: (await openJobs()).map(({ job, restarts }) => ({ job, restarts })) };
  for (const model of models.filter((name) => name !== "Job" && name !== "Runner")) {
    const rows = await db[model[0].toLowerCase() + model.slice(1)].findMany();
    all[model] = rows.map((row) => JSON.stringify({ ...row, runner: undefined })).sort();
  }
  return all;
}

async function switchTo(folder: string, url: string | undefined) {
  await closeDatabase();
  vi.stubEnv("COUNTERSIGN_DATA_DIR", folder);
  vi.stubEnv("DATABASE_URL", url);
}

describe("from one database to the other", () => {
  const { postgres } = useDatabase("postgres");

  test("every row and open job goes from SQLite to Postgres and back, and each goes on counting", async () => {
    const root = dataDir();
    await switchTo(join(root, "first"), undefined);
    await addSampleData();
    await countRestarts((await openJobs())[1], 2);
    await transaction(async (tx) => {
      for (let size = 0; size < 25; size++) await putBlob(tx, Buffer.alloc(size, 255));
      await tx.logChunk.createMany({ data: Array(450).fill({ taskId: "", entries: "[]" }) });
      await tx.spending.create({
        data: { repositoryId: "", day: "", minutes: 0.1, turns: 1, tokens: 2 ** 40, cost: 1 / 3 },
      });
    });

    for (const url of [await postgres().createDatabase(), undefined]) {
      const [before, file] = [await contents(), join(root, `${Boolean(url)}.gz`)];
      await backUp(file);
      expect(statSync(file).mode & 0o777).toBe(0o600);
      expect(
        linesOf(file)
          .flatMap((line) => JSON.parse(line).table ?? [])
          .sort(),
      ).toEqual(models.toSorted());

      await switchTo(join(root, "second"), url);
      await restore(file);
      expect(await contents()).toEqual(before);
      const db = await database();
      expect([await db.runner.count(), (await db.repository.findFirst()).runner]).toEqual([0, null]);
      const { id, createdAt } = await db.task.findFirst();
      expect(await db.task.count({ where: { id, createdAt } })).toBe(1);
      const newest = await requested({ ...(await db.user.findFirst()), via: "session" }, "One more");
      expect((await db.event.findFirst({ orderBy: { id: "desc" } })).taskId).toBe(newest);
      expect((await listTasks({})).items[0].id).toBe(newest);
    }
  });

  test("other people's tables in the schema are neither backed up nor in a restore's way", async () => {
    await (await database()).$executeRaw`CREATE TABLE "Theirs" AS SELECT 'kept' AS note`;
    await restore(FIXTURE);
    expect(Object.keys(await backUp(join(dataDir(), "backup")))).not.toContain("Theirs");
    expect(await (await database()).$queryRaw`SELECT note FROM "Theirs"`).toEqual([{ note: "kept" }]);
  });

  test("a database that a runner is using is not restored into", async () => {
    await recordHeartbeat("early", { agents: [], sandbox: "required", problem: null });
    await expect(restore(FIXTURE)).rejects.toThrow("A runner is using this database");
  });
});

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);

  test("a backup is one moment's, however much is written meanwhile", async () => {
    const db = await database();
    await db.logChunk.createMany({ data: Array(3000).fill({ taskId: "old", entries: "[]" }) });
    let [written, done] = [0, false];
    const writing = (async () => {
      for (; !done; written++) {
        await transaction(async (tx) => {
          await tx.logChunk.create({ data: { taskId: "new", entries: "[]" } });
          await tx.setting.create({ data: { key: String(written), value: "" } });
        });
        await new Promise(setImmediate);
      }
    })();
    const file = join(dataDir(), "backup");
    const { exitCode } = await countersign(["backup", file]).finally(() => (done = true));
    await writing;
    const rows = linesOf(file)
      .map((line) => JSON.parse(line))
      .filter(Array.isArray);
    const [chunks, settings] = [rows.filter((row) => row.includes("new")), rows.filter((row) => row.length === 2)];
    expect([exitCode, chunks.length]).toEqual([0, settings.length]);
    expect(chunks.length).toBeGreaterThan(0);
  });

  test("a restore replaces what an unused start left, but never anyone's data", async () => {
    await keptSetting("made-at-start", () => "value");
    await restore(FIXTURE);
    await closeDatabase();
    const before = await contents();
    expect(before.Setting.join()).not.toContain("made-at-start");
    await expect(restore(FIXTURE)).rejects.toThrow("holds data already");
    expect(await contents()).toEqual(before);
  });

  test("a file that fails half way through changes nothing", async () => {
    await keptSetting("made-at-start", () => "value");
    const before = await contents();
    const lines = linesOf(FIXTURE);
    const users = lines.findIndex((line) => line.startsWith('{"table":"User"'));
    const file = join(dataDir(), "orphans");
    writeFileSync(file, gzipSync(`${lines.toSpliced(users + 1, 1).join("\n")}\n`));
    await expect(restore(file)).rejects.toThrow("nothing was changed");
    expect(await contents()).toEqual(before);
  });
});

describe("what is refused", () => {
  useDatabase("sqlite");
  const whole = () => readFileSync(FIXTURE);
  const edited = (edit) => gzipSync(`${edit(linesOf(FIXTURE)).join("\n")}\n`);
  const withHeader = (fields) =>
    edited(([first, ...rest]) => [JSON.stringify({ ...JSON.parse(first), ...fields }), ...rest]);

  test.each([
    ["is cut in half", () => whole().subarray(0, whole().length / 2), /cut short|damaged/],
    ["lacks its last byte", () => whole().subarray(0, -1), /cut short|damaged/],
    ["has a flipped bit", () => whole().map((byte, index) => (index === 5000 ? byte ^ 1 : byte)), /damaged/],
    ["lacks its last lines", () => edited((lines) => lines.slice(0, -3)), /cut short/],
    ["is empty", () => "", /not a Countersign backup/],
    ["is something else", () => gzipSync("{}\n"), /not a Countersign backup/],
    ["has a newer format", () => withHeader({ version: 2 }), /A newer Countersign wrote/],
    ["has a newer schema", () => withHeader({ migrations: ["9999_future.sql"] }), /A newer Countersign wrote/],
  ])("a file that %s, before any database is made", async (_, bytes, message) => {
    const file = join(dataDir(), "backup");
    writeFileSync(file, bytes());
    await expect(restore(file)).rejects.toThrow(message);
    expect(readdirSync(dataDir())).toEqual(["backup"]);
  });

  test("a backup of no database, over another file, or into no folder", async () => {
    const file = join(dataDir(), "backup");
    await expect(backUp(file)).rejects.toThrow("There is no database");
    await expect(restore(file)).rejects.toThrow("cannot be read (ENOENT)");
    await database();
    await expect(backUp(join(file, "inside"))).rejects.toThrow("was not written (ENOENT)");
    writeFileSync(file, "mine");
    await expect(backUp(file)).rejects.toThrow("exists already");
    expect(readFileSync(file, "utf8")).toBe("mine");
  });
});
