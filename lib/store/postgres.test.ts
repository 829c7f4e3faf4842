import { expect, onTestFinished, test, vi } from "vitest";
import { database, transaction } from "./database";
import { writeAs } from "./fence";
import { connectPostgres, WRITE_LOCK } from "./postgres";
import { useDatabase } from "./testing/databases";

const { postgres } = useDatabase("postgres");

const note = (tx, entries: string) => tx.logChunk.create({ data: { taskId: "", entries } });
const notes = async () => (await (await database()).logChunk.findMany()).map(({ entries }) => entries).sort();

async function becomeRunner() {
  const onReplaced = vi.fn();
  await (await database()).runner.create({ data: { name: "a", instance: "first", info: "{}", seenAt: new Date() } });
  writeAs({ name: "a", instance: "first", onReplaced });
  onTestFinished(() => writeAs(undefined));
  return onReplaced;
}

test("a runner's reads and transactions wait while Postgres is down", async () => {
  await becomeRunner();
  let asked: Promise<unknown>;
  await postgres().restart(async () => {
    asked = Promise.all([(await database()).runner.count(), transaction((tx) => note(tx, "during"))]);
  });
  expect((await asked)[0]).toBe(1);
  expect(await notes()).toEqual(["during"]);
});

test("a transaction that a restart cuts in half is done again, whole and once", async () => {
  await becomeRunner();
  let runs = 0;
  await transaction(async (tx) => {
    await note(tx, "first");
    if (++runs === 1) await postgres().restart();
    await note(tx, "second");
  });
  expect([runs, await notes()]).toEqual([2, ["first", "second"]]);
});

test("a commit that was cut off is reported, and is not tried again", async () => {
  const work = vi.fn(async (tx) => {
    await note(tx, "unknown");
    await postgres().restart();
  });
  await expect(transaction(work)).rejects.toMatchObject({ code: "setup.database" });
  expect(work).toHaveBeenCalledOnce();
  await becomeRunner();
  await transaction((tx) => note(tx, "next"));
  expect(await notes()).toEqual(["next"]);
});

test("a runner whose name another has taken commits nothing, and is told", async () => {
  const onReplaced = await becomeRunner();
  await transaction((tx) => note(tx, "in time"));
  await (await database()).runner.updateMany({ data: { instance: "second" } });
  await expect(transaction((tx) => note(tx, "stale"))).rejects.toMatchObject({ code: "setup.replaced" });
  expect(onReplaced).toHaveBeenCalledOnce();
  expect(await notes()).toEqual(["in time"]);
});

test("a process that falls silent inside a transaction loses the lock to the others", async () => {
  const [{ limit }] = await transaction(
    (tx) => tx.$queryRaw`SELECT current_setting('idle_in_transaction_session_timeout') AS "limit"`,
  );
  expect(limit).toBe("15s");
  const other = await connectPostgres(process.env.DATABASE_URL);
  onTestFinished(() => other.end());
  let runs = 0;
  await transaction(async (tx) => {
    if (++runs === 1) {
      await note(tx, "before the freeze");
      await tx.$executeRaw`SET LOCAL idle_in_transaction_session_timeout = '50ms'`;
      await other.query(WRITE_LOCK);
    }
    await note(tx, "after it");
  });
  expect(await notes()).toEqual(["after it"]);
});
