import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { dataDir } from "@/lib/config/environment";
import { database } from "./database";
import { PrismaClient } from "./generated/sqlite/client";
import { SharedFileAdapter } from "./sqlite-adapter";
import { useDatabase } from "./testing/databases";

useDatabase("sqlite");

test("a connection that was refused the lock commits its next write, durably", async () => {
  const holder = await database();
  const url = pathToFileURL(join(dataDir(), "countersign.db")).href;
  const refused = new PrismaClient({ adapter: new SharedFileAdapter({ url, timeout: 1 }) });
  const failure = vi.fn();
  await holder.$transaction(() => refused.job.createMany({ data: [{ payload: "refused" }] }).catch(failure));
  expect(failure).toHaveBeenCalled();

  await refused.job.create({ data: { payload: "later" } });
  expect(await holder.job.findMany()).toMatchObject([{ payload: "later" }]);
  const [pragmas] = await refused.$queryRaw`SELECT * FROM pragma_synchronous, pragma_foreign_keys, pragma_journal_mode`;
  expect(Object.values(pragmas).map(String)).toEqual(["2", "1", "wal"]);
  await refused.$disconnect();
});
