import { join } from "node:path";

import { databaseUrl, dataDir } from "@/lib/config/environment";
import { type RunnerConfig, readRunnerConfig } from "@/lib/config/runner";
import { database } from "@/lib/store/database";
import { allRepositories, type Repository } from "@/lib/store/repositories";
import type { Sandbox } from "@/workers/sandbox/policy";
import { Slots } from "@/workers/toolchains/slots";
import { Turns } from "@/workers/toolchains/turns";

/** Agents mostly wait for their models, so more of them fit than builds do. */
const AGENTS_PER_SLOT = 3;

/** What the jobs of one worker share. */
export class Runner {
  config: RunnerConfig = readRunnerConfig();
  /** These two are as they were at the start: changing them in `runner.json` takes a restart. */
  readonly name: string = this.config.name;
  readonly slotCount: number = this.config.slots;
  sandbox: Sandbox = { mode: this.config.sandbox, hidden: [dataDir()] };
  readonly agentTurns = new Turns(this.config.slots * AGENTS_PER_SLOT);
  readonly slots = new Slots({
    folder: join(dataDir(), "slots"),
    count: this.config.slots,
    sandbox: () => this.sandbox,
  });

  /** `shutdown` aborts when the worker is told to stop. */
  constructor(readonly shutdown: AbortSignal) {}

  /** On SQLite there is one worker, whatever it was called when it took the repository. */
  serves({ runner }: Pick<Repository, "runner">): boolean {
    return !databaseUrl() || runner === this.name;
  }

  /** Before every job, so that Retry sees a corrected `runner.json` and a new checkout is hidden. */
  async refresh(): Promise<void> {
    const repositories = await allRepositories(await database());
    const checkouts = repositories.filter(({ sample, detected }) => detected && !sample).map(({ path }) => path);
    this.config = readRunnerConfig();
    this.sandbox = { mode: this.config.sandbox, hidden: [dataDir(), ...checkouts] };
  }
}
