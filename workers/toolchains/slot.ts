import { mkdir, realpath } from "node:fs/promises";
import { join } from "node:path";
import { checkSandbox } from "@/workers/sandbox/check";
import type { Sandbox } from "@/workers/sandbox/policy";
import { copyFiles } from "./copy-files";
import type { Bench, Driver, Place } from "./driver";
import { empty, recreate, remove } from "./files";
import type { BuildJob } from "./job";
import { Runner } from "./runner/runner";

/** All that a slot's sandbox is made from. A job with other needs gets a new sandbox. */
export interface Needs {
  /** The repository's own folder among the slots'. */
  folder: string;
  driver: Driver;
  sandbox: Sandbox;
  hosts: string[];
  read: string[];
  proxy?: Record<string, string>;
}

const idleMs = 15 * 60_000;

export class Slot {
  busy = false;
  /** The folder of the repository that borrowed it last. */
  lentTo?: string;
  #open?: { runner: Runner; needs: Needs; place: Place };
  #idleTimer?: NodeJS.Timeout;
  #closing: Promise<unknown> = Promise.resolve();

  constructor(readonly name: string) {}

  /** Higher is quicker to use, and spoils less for other jobs. */
  fitFor(needs: Needs): number {
    if (!this.#open?.runner.alive) return 1;
    if (this.#open.needs.driver === needs.driver && keyOf(this.#open.needs) === keyOf(needs)) return 3;
    return this.#open.needs.folder === needs.folder ? 2 : 0;
  }

  async prepare(job: BuildJob, needs: Needs): Promise<Omit<Bench, "deadline">> {
    clearTimeout(this.#idleTimer);
    const { runner, place } = this.#open && this.fitFor(needs) === 3 ? this.#open : await this.#start(needs);
    await Promise.all([job.checkout(place.tree, stateFolder(place)), empty(place.home)]);
    await mkdir(join(place.home, "tmp"), { recursive: true });
    await copyFiles(job, place.tree);
    return { job, sandbox: needs.sandbox, place, runner };
  }

  /** Only for a sandbox in which nothing but trusted code has run, since its connections stay open. */
  narrowTo(hosts: string[]): void {
    if (!this.#open) return;
    this.#open.runner.confined.allowHosts(hosts);
    this.#open.needs = { ...this.#open.needs, hosts };
  }

  /** Drops all that earlier builds of this repository left here, their caches included. */
  async forget(needs: Needs): Promise<void> {
    await this.close();
    await remove(join(needs.folder, this.name));
  }

  rest(): void {
    this.busy = false;
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => this.close(), idleMs).unref();
  }

  async close(): Promise<void> {
    clearTimeout(this.#idleTimer);
    this.#closing = Promise.all([this.#closing, this.#open?.runner.confined.stop()]);
    this.#open = undefined;
    await this.#closing;
  }

  async #start(needs: Needs): Promise<{ runner: Runner; place: Place }> {
    await Promise.all([this.close(), checkSandbox(needs.sandbox)]);
    await mkdir(needs.folder, { recursive: true });
    const shared = await realpath(needs.folder);
    const root = join(shared, this.name);
    const place = { root, shared, tree: join(root, "tree"), home: join(root, "home") };
    await Promise.all([place.tree, place.home, stateFolder(place)].map(recreate));
    const { write, read, frozen } = await needs.driver.furnish(place);
    const policy = {
      write: [place.tree, ...write],
      read: [...needs.read, ...read],
      frozen,
      masked: [],
      hosts: needs.hosts,
      proxy: needs.proxy,
    };
    const runner = await Runner.start(needs.sandbox, { cwd: place.tree, home: place.home, policy });
    this.#open = { runner, needs, place };
    return this.#open;
  }
}

export function stateFolder({ root }: Place): string {
  return join(root, "state");
}

function keyOf({ folder, sandbox, hosts, read, proxy }: Needs): string {
  return JSON.stringify([
    folder,
    sandbox.mode,
    proxy,
    ...[sandbox.hidden, hosts, read].map((list) => [...new Set(list)].sort()),
  ]);
}
