// `npm run soak [-- TASKS]`: 200 tasks through one worker and one web process, which must not grow.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { megabytesIn } from "../../workers/housekeeping/disk";
import { descendantsOf, procFile } from "../testing/processes";
import { assertRecord, liveTasks } from "./invariants";
import { startRig } from "./rig";

const TASKS = Number(process.argv[2] ?? 200);
const [BATCH, AT_ONCE] = [TASKS / 20, 4];
assert(Number.isInteger(BATCH) && BATCH > 0, "The number of tasks must be a multiple of 20.");

/** How far the last quarter may be above the second; the first is for warming up. */
const TOLERANCE = {
  workerHeapMB: 5,
  webHeapMB: 5,
  workerMB: 30,
  webMB: 30,
  workerFiles: 4,
  webFiles: 4,
  processes: 0,
  workspacesMB: 0,
};

/** Loaded into both processes. Uncollected garbage alone moves their size by more than a leak would. */
const PROBE = `process.on("SIGUSR2", () => { gc(); gc(); const { heapUsed, external } = process.memoryUsage(); console.log("heap", heapUsed + external); })`;

const rig = await startRig({ NODE_OPTIONS: `--expose-gc --import=data:text/javascript,${encodeURIComponent(PROBE)}` });
try {
  const samples = [];
  for (let done = BATCH; done <= TASKS; done += BATCH) {
    await runBatch();
    samples.push({ tasks: done, ...(await measure()) });
    console.log(JSON.stringify(samples.at(-1)));
  }
  console.table(samples);
  const { commits } = await assertRecord(rig.db, rig.driver, new Set(), rig.repo.git);
  assert.equal(commits, TASKS);
  assert.deepEqual([...rig.driver.stops], []);
  const quarter = samples.length / 4;
  for (const [name, most] of Object.entries(TOLERANCE)) {
    const values = samples.map((sample) => sample[name]);
    const [early, late] = [median(values.slice(quarter, 2 * quarter)), median(values.slice(-quarter))];
    console.log(`${name}: ${early} in the second quarter, ${late} in the last`);
    assert(late - early <= most, `${name} grew by more than ${most}.`);
  }
  console.log(`Passed: ${commits} tasks landed, and nothing grew past its tolerance.`);
} finally {
  console.log(rig.workerOutput().replace(/^heap \d+\n/gm, ""));
  await rig.stop();
}

async function runBatch() {
  for (let requested = 0, deadline = Date.now() + 900_000; ; await rig.change(500)) {
    const seen = await liveTasks(rig.db);
    if (requested === BATCH && seen.length === 0) return;
    assert(Date.now() < deadline, `These tasks are stuck: ${seen.map(({ task }) => `${task.id} ${task.state}`)}.`);
    for (let open = seen.length; open < AT_ONCE && requested < BATCH; open++, requested++)
      await rig.driver.request("plain");
    for (const { task } of seen) await rig.driver.serve(task);
  }
}

/** Between batches, when no task is open. The database and the repository hold the record, so they do grow. */
async function measure() {
  const [worker, web] = [rig.worker().pid, rig.installation.pid];
  const memory = (pid: number) => Math.round(Number(/VmRSS:\s*(\d+)/.exec(procFile(pid, "status"))[1]) / 1024);
  const files = (pid: number) => readdirSync(`/proc/${pid}/fd`).length;
  const disk = async (name: string) => Number((await megabytesIn(join(rig.installation.dataDir, name))).toFixed(1));
  return {
    workerHeapMB: await liveHeap(worker, rig.workerOutput),
    webHeapMB: await liveHeap(web, rig.installation.output),
    workerMB: memory(worker),
    webMB: memory(web),
    workerFiles: files(worker),
    webFiles: files(web),
    processes: descendantsOf(worker).length,
    workspacesMB: await disk("tasks"),
    slotsMB: await disk("slots"),
    mirrorsMB: await disk("mirrors"),
    databaseMB: await disk("countersign.db"),
  };
}

async function liveHeap(pid: number, output: () => string) {
  const from = output().length;
  process.kill(pid, "SIGUSR2");
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await delay(50)) {
    const bytes = /^heap (\d+)\n/m.exec(output().slice(from))?.[1];
    if (bytes) return Number((Number(bytes) / 2 ** 20).toFixed(1));
  }
  throw new Error(`Process ${pid} did not tell its heap's size.`);
}

function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}
