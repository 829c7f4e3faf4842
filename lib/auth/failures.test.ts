import { afterEach, describe, expect, test, vi } from "vitest";
import { closeDatabase } from "@/lib/store/database";
import { DATABASES, useDatabase } from "@/lib/store/testing/databases";
import { spendAttempt } from "./failures";
import { completeSetup, createSetupToken } from "./setup-link";

afterEach(() => vi.useRealTimers());

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);

  test("failed sign-ins are counted in the database, for a quarter of an hour", async () => {
    const allowed = await Promise.all(Array.from({ length: 12 }, () => spendAttempt("a\0b", "home")));
    expect(allowed.filter(Boolean)).toHaveLength(10);
    await closeDatabase();
    expect(await spendAttempt("a\0b", "elsewhere")).toBe(false);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 15 * 60_000 });
    expect(await spendAttempt("a\0b", "home")).toBe(true);
  });
});

describe("with several web processes", () => {
  useDatabase("postgres");

  test("each one's setup link works, until one is used", async () => {
    const [first, second] = [await createSetupToken(), await createSetupToken()];
    await completeSetup(first, { email: "admin@example.com", password: "a long password" });
    const again = completeSetup(second, { email: "other@example.com", password: "a long password" });
    await expect(again).rejects.toMatchObject({ code: "forbidden.setup_done" });
  });
});
