import { expect, test } from "vitest";
import { crashTest } from "./crash";

test("kills of the worker, the web process and the agent lose nothing and leave nothing", async () => {
  const options = { seed: 1, kills: 6, plots: ["rotated"], atOnce: 1, places: [], print: console.log };
  const { kills, checked } = await crashTest(options);
  expect(Math.min(...Object.values(kills))).toBeGreaterThan(0);
  expect(checked.commits).toBe(checked.tasks);
  expect(checked.rotations).toBeGreaterThan(0);
});
