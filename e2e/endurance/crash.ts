import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { STATE_NAMES, turnOf } from "../../lib/domain/task/states";
import type { Task } from "../../lib/domain/task/task";
import { signal } from "../../workers/sandbox/processes";
import { agentsUnder, descendantsOf, identityOf, procFile } from "../testing/processes";
import { assertOwned, assertRecord, liveTasks, type Seen } from "./invariants";
import type { Plot } from "./plots";
import { type Rig, startRig } from "./rig";

/** Two states are left in the transaction that enters them, so no kill can find a task there. */
export const PLACES = [
  ...STATE_NAMES.filter((state) => state !== "READY_FOR_REVIEW" && state !== "CHANGES_REQUESTED"),
  ...[1, 2, 3, 4, 5, 6, 7].map((step) => `rotation ${step}`),
];

const VICTIMS = ["worker", "agent", "worker", "web", "worker", "agent", "worker", "agent"] as const;
type Victim = (typeof VICTIMS)[number];

export interface Options {
  seed: number;
  kills: number;
  /** Taken in turn. */
  plots: readonly Plot[];
  atOnce: number;
  /** It goes on past `kills` until the worker has been killed in each of these. */
  places: readonly string[];
  print(line: string): void;
}

/** The seed fixes the victims and the pauses. Where the tasks are by then also depends on the machine. */
export async function crashTest(options: Options) {
  const rig = await startRig();
  try {
    return await new CrashTest(rig, options).run();
  } catch (error) {
    options.print(`${rig.installation.output()}\n${rig.workerOutput()}`);
    throw error;
  } finally {
    await rig.stop();
  }
}

class CrashTest {
  private readonly kills = { worker: 0, web: 0, agent: 0 };
  private readonly coverage = new Map(PLACES.map((place) => [place, { worker: 0, web: 0, agent: 0 }]));
  private readonly heads = new Set<string>();
  private readonly children = new Map<string, { pid: number; isRunning(): boolean }>();
  private killing = true;
  private failed = false;
  private webRestarts = 0;
  private webIsBack: Promise<unknown> = Promise.resolve();
  private state: number;

  constructor(
    private readonly rig: Rig,
    private readonly options: Options,
  ) {
    this.state = options.seed;
  }

  async run() {
    const { rig } = this;
    const parts = [this.kill(), this.drive()];
    await Promise.all(parts).catch(async (error) => {
      this.failed = true;
      await Promise.allSettled(parts);
      throw error;
    });
    const checked = await assertRecord(rig.db, rig.driver, this.heads, rig.repo.git);
    assert.deepEqual(readdirSync(join(rig.installation.dataDir, "tasks")), [], "Ended tasks' folders are left.");
    this.noteChildren();
    await rig.endWorker("SIGTERM");
    assert.equal(rig.worker().exitCode, 0, "The last worker did not stop in good order.");
    const left = [...this.children].filter(
      ([identity, { pid, isRunning }]) => isRunning() && identityOf(pid) === identity,
    );
    assert.deepEqual(
      left.map(([, { pid }]) => procFile(pid, "cmdline")),
      [],
      "Processes are left.",
    );
    return {
      kills: this.kills,
      coverage: Object.fromEntries(this.coverage),
      checked: { ...checked, processes: this.children.size },
      stops: Object.fromEntries(rig.driver.stops),
    };
  }

  private async kill() {
    const { options } = this;
    const { print } = options;
    for (let count = 1; !this.failed && (count <= options.kills || this.unvisited().length > 0); count++) {
      const chosen = count <= 3 ? VICTIMS[count] : VICTIMS[Math.floor(this.random() * VICTIMS.length)];
      const victim = await this.lieInWait(count > options.kills ? undefined : chosen);
      const seen = await this.strike(victim);
      this.kills[victim]++;
      for (const place of placesOf(seen)) this.coverage.get(place)[victim]++;
      for (const one of seen) {
        assertOwned(one);
        this.heads.add(one.headHash);
      }
      print(`${count} ${victim}: ${placesOf(seen).join(", ")}`);
    }
    await this.webIsBack;
    this.killing = false;
  }

  /** Lets a random number of commits go by, or fewer if a task gets to where the worker has not been killed yet. */
  private async lieInWait(victim: Victim | undefined): Promise<Victim> {
    const { rig } = this;
    // Mostly few, but now and then enough for a whole turn, or no task would ever get past coding.
    const [commits, pause] = [1 + Math.floor(this.random() ** 4 * 30), this.random() * 150];
    const isReady = () => victim && (victim !== "agent" || agentsUnder(rig.worker().pid).length > 0);
    let events = await rig.db.event.count();
    for (let passed = 0, since = Date.now(); !this.failed && (passed < commits || !isReady()); ) {
      await rig.change(200);
      assert.equal(rig.worker().exitCode, null, "The worker died by itself.");
      assert(passed < 2000, `No task comes to ${this.unvisited().join(", ")}.`);
      assert(Date.now() - since < 180_000, "No task has moved for three minutes.");
      // Held still while we look, since some steps last only a few milliseconds.
      const wanted = this.unvisited();
      if (wanted.length > 0) {
        rig.worker().kill("SIGSTOP");
        if (placesOf(await liveTasks(rig.db)).some((place) => wanted.includes(place))) return "worker";
        rig.worker().kill("SIGCONT");
      }
      const now = await rig.db.event.count();
      if (now > events) [events, passed, since] = [now, passed + 1, Date.now()];
    }
    if (this.failed) return "worker";
    if (victim === "web") await this.webIsBack;
    await delay(pause);
    return victim !== "agent" || this.killAgent() ? victim : this.lieInWait(victim);
  }

  private killAgent() {
    this.noteChildren();
    const agents = agentsUnder(this.rig.worker().pid);
    return agents.length > 0 && signal(agents[Math.floor(this.random() * agents.length)].pid, "SIGKILL");
  }

  /** Gives what the database holds once the victim is dead. */
  private async strike(victim: Victim) {
    const { rig } = this;
    if (victim === "web") {
      this.webRestarts++;
      this.webIsBack = rig.installation.restart("SIGKILL");
    }
    if (victim !== "worker") return liveTasks(rig.db);
    rig.worker().kill("SIGSTOP");
    this.noteChildren();
    await rig.endWorker("SIGKILL");
    const seen = await liveTasks(rig.db);
    rig.startWorker();
    return seen;
  }

  private async drive() {
    const { driver, db } = this.rig;
    const { plots, atOnce } = this.options;
    for (let requested = 0, last = "", since = Date.now(); !this.failed; await delay(100)) {
      const restarts = this.webRestarts;
      await this.webIsBack;
      const wasKilling = this.killing;
      const seen = await liveTasks(db);
      if (!wasKilling && seen.length === 0) return;
      const now = seen.map(({ task }) => `${task.id} ${task.state} ${task.attempt}`).join(", ");
      if (now !== last) [last, since] = [now, Date.now()];
      assert(Date.now() - since < 300_000, `These tasks are stuck: ${now}.`);
      try {
        if (wasKilling && seen.length < atOnce) await driver.request(plots[requested++ % plots.length]);
        for (const { task } of seen) if (!this.isAwaited(task)) await driver.serve(task);
      } catch (error) {
        // A request that the kill cut off may or may not have counted: the next look tells.
        if (restarts === this.webRestarts || !(error instanceof TypeError)) throw error;
      }
    }
  }

  private isAwaited({ state }: Task) {
    return turnOf(state) === "machine" || this.unvisited().includes(state);
  }

  private unvisited() {
    return this.options.places.filter((place) => this.coverage.get(place).worker === 0);
  }

  private noteChildren() {
    for (const child of descendantsOf(this.rig.worker().pid)) this.children.set(identityOf(child.pid), child);
  }

  private random() {
    this.state = (Math.imul(this.state, 1_664_525) + 1_013_904_223) >>> 0;
    return this.state / 2 ** 32;
  }
}

/** The last step lasts until the successor's own turn has opened. */
function placesOf(seen: Seen[]) {
  const places = seen.flatMap(({ task: { state, rotation }, lastEvent }) => {
    const rotating = state === "CODING" && rotation?.step && (rotation.step < 7 || lastEvent === "rotation-advanced");
    return rotating ? [state, `rotation ${rotation.step}`] : [state];
  });
  return [...new Set(places)];
}
