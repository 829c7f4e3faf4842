import { randomUUID } from "node:crypto";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { diskFull, isDiskFull } from "@/lib/config/disk";
import { sha256 } from "@/lib/domain/hash";
import type { BuildPlan, Run } from "@/lib/domain/proof/run";
import type { Detected } from "@/lib/domain/toolchain";
import { isWithin } from "@/workers/sandbox/paths";
import type { Sandbox } from "@/workers/sandbox/policy";
import { chooseDriver } from "./choose-driver";
import type { Bench } from "./driver";
import { remove } from "./files";
import type { BuildJob } from "./job";
import { type Needs, Slot, stateFolder } from "./slot";
import { Turns } from "./turns";

export type { BuildJob };

export interface SlotsOptions {
  folder: string;
  count: number;
  sandbox: () => Sandbox;
  /** For one build, not counting its wait for a slot. */
  timeLimitMs?: number;
}

const defaultTimeLimitMs = 45 * 60_000;

/** Runs builds, at most `count` at once and in the order they came. An aborted job rejects with the signal's reason. */
export class Slots {
  readonly #slots: Slot[];
  readonly #turns: Turns;
  readonly #closed = new AbortController();
  #discarding: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: SlotsOptions) {
    this.#slots = Array.from({ length: options.count }, (_, index) => new Slot(`slot-${index + 1}`));
    this.#turns = new Turns(options.count);
  }

  build(job: BuildJob, plan: BuildPlan): Promise<Run> {
    return this.#borrow(job, async (_slot, { driver }, prepare) => {
      const bench = await prepare();
      const run = await driver.build(bench, plan);
      bench.job.signal.throwIfAborted();
      // Whatever failed in it is then no fault of the change.
      if (isDiskFull(this.options.folder)) throw diskFull();
      await job.onOutputs?.((await driver.outputs?.(bench.place.tree)) ?? []);
      if (run.outcome === "finished") await job.onFinished?.(bench.place.tree, stateFolder(bench.place));
      return run;
    });
  }

  /**
   * For a trusted commit only: it may reach any host, to learn which it needs. It starts from empty caches, which hide
   * no download and hold nothing that a test planted, and leaves the slot warm for the builds that follow.
   */
  detect(job: BuildJob): Promise<Detected> {
    return this.#borrow({ ...job, hosts: ["*", ...job.hosts] }, async (slot, needs, prepare) => {
      await slot.forget(needs);
      const detected = await needs.driver.detect(await prepare());
      slot.narrowTo([...job.hosts, ...detected.dependencyHosts]);
      return detected;
    });
  }

  async fingerprint(job: BuildJob): Promise<string> {
    return (await chooseDriver(job)).fingerprint(job);
  }

  folderOf(repositoryId: string): string {
    return join(this.options.folder, sha256(repositoryId).slice(0, 12));
  }

  /** Removes a repository's folder, or one slot's in it, unless a build is using it. */
  async discard(path: string): Promise<void> {
    const users = this.#slots.filter(({ lentTo, name }) => lentTo && isWithin(path, join(lentTo, name)));
    if (users.some(({ busy }) => busy)) return;
    // Renamed first, since half a cache would fail every later build.
    const aside = join(this.options.folder, `discarded-${randomUUID()}`);
    const moved = Promise.all(users.map((slot) => slot.close())).then(() => rename(path, aside));
    this.#discarding = Promise.allSettled([this.#discarding, moved]).then(() => {});
    await moved;
    await remove(aside);
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await this.#turns.drained();
    await Promise.all(this.#slots.map((slot) => slot.close()));
  }

  #borrow<T>(job: BuildJob, use: (slot: Slot, needs: Needs, prepare: () => Promise<Bench>) => Promise<T>): Promise<T> {
    const signal = AbortSignal.any([job.signal, this.#closed.signal]);
    return this.#turns.take(signal, async () => {
      const needs = await this.#needsOf(job);
      const slot = this.#slots
        .filter(({ busy }) => !busy)
        .reduce((a, b) => (b.fitFor(needs) > a.fitFor(needs) ? b : a));
      slot.busy = true;
      slot.lentTo = needs.folder;
      try {
        await this.#discarding;
        const result = await use(slot, needs, async () => ({
          ...(await slot.prepare({ ...job, signal }, needs)),
          deadline: AbortSignal.timeout(this.options.timeLimitMs ?? defaultTimeLimitMs),
        }));
        signal.throwIfAborted();
        return result;
      } catch (error) {
        await slot.close();
        throw signal.aborted ? signal.reason : error;
      } finally {
        slot.rest();
      }
    });
  }

  async #needsOf(job: BuildJob): Promise<Needs> {
    const { mode, hidden } = this.options.sandbox();
    const driver = await chooseDriver(job);
    return {
      driver,
      folder: this.folderOf(job.repository.id),
      sandbox: { mode, hidden: [...hidden, this.options.folder, job.repository.path] },
      hosts: job.hosts,
      read: await driver.outsideFolders(job),
      proxy: await driver.proxy?.(),
    };
  }
}
