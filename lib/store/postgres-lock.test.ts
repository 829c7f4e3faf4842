import { expect, test } from "vitest";
import { lockPostgres } from "./postgres-lock";
import { useDatabase } from "./testing/databases";

useDatabase("postgres");

test("one database has one worker, and the next gets it once the first lets go", async () => {
  const lock = (patienceMs) => lockPostgres(process.env.DATABASE_URL, patienceMs, () => {});
  const first = await lock(0);
  expect(await lock(50)).toBeNull();
  first.close();
  const next = await lock(60_000);
  expect(next).not.toBeNull();
  next.close();
});
