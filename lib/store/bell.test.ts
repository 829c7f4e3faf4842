import { join } from "node:path";
import { execaNode } from "execa";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { onRing, ring } from "./bell";
import { useDatabase } from "./testing/databases";
import { runnable } from "./testing/runnable";

useDatabase("sqlite");
// With the tick held still, only a ring can wake a listener.
beforeEach(() => void vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] }));
afterEach(() => void vi.useRealTimers());

test("a ring in another process is heard", async () => {
  const heard = vi.fn();
  const stop = onRing(heard);
  await execaNode(await runnable(join(import.meta.dirname, "testing", "ring.ts")));
  await expect.poll(() => heard.mock.calls.length).toBeGreaterThan(0);
  stop();
});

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
