import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { execaNode } from "execa";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { onRing, ring } from "./bell";
import { DATABASES, useDatabase } from "./testing/databases";
import { runnable } from "./testing/runnable";

// With the tick held still, only a ring can wake a listener.
beforeEach(() => void vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] }));
afterEach(() => void vi.useRealTimers());

/** A listener that has connected, and has heard all that came before. */
async function listening() {
  const heard = vi.fn();
  onTestFinished(onRing(heard));
  if (process.env.DATABASE_URL) await until(heard);
  heard.mockClear();
  return heard;
}

/** `expect.poll` would move the tick along. */
async function until(heard) {
  while (heard.mock.calls.length === 0) await delay(10);
}

const commitElsewhere = async () => execaNode(await runnable(join(import.meta.dirname, "testing", "ring.ts")));

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);

  test("a commit in another process is heard", async () => {
    const heard = await listening();
    await commitElsewhere();
    await until(heard);
    expect(heard).toHaveBeenCalled();
  });
});

describe("when Postgres restarts", () => {
  const { postgres } = useDatabase("postgres");

  test("listeners are woken for what they missed, and hear commits again", async () => {
    const heard = await listening();
    await postgres().restart(() => heard.mockClear());
    await until(heard);
    heard.mockClear();
    await commitElsewhere();
    await until(heard);
    expect(heard).toHaveBeenCalled();
  });
});

describe("in one process", () => {
  useDatabase("sqlite");

  test("a listener that has stopped hears nothing, and the others still do", async () => {
    const [gone, staying] = [vi.fn(), vi.fn()];
    const stop = onRing(staying);
    onRing(gone)();
    ring();
    await new Promise(setImmediate);
    expect(staying).toHaveBeenCalled();
    expect(gone).not.toHaveBeenCalled();
    stop();
    expect(vi.getTimerCount()).toBe(0);
  });

  test("the tick wakes listeners when nobody rings", async () => {
    const heard = vi.fn();
    const stop = onRing(heard);
    vi.advanceTimersToNextTimer();
    await new Promise(setImmediate);
    expect(heard).toHaveBeenCalledOnce();
    stop();
  });
});
