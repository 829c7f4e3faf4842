import { once } from "node:events";
import { watch } from "node:fs";
import { join } from "node:path";
import { openSqlite } from "../../lib/store/sqlite";
import { startInstallation } from "../testing/installation";
import { addInstantRepository } from "../testing/instant-build";
import { Driver } from "./driver";

export type Rig = Awaited<ReturnType<typeof startRig>>;

/** A web process and a worker that are both our own children, so that either can be killed and started at once. */
export async function startRig(env: Record<string, string> = {}) {
  // Nothing here makes a TLS connection, and extra certificates would slow every restart.
  const installation = await startInstallation({ command: "web", env: { NODE_EXTRA_CA_CERTS: "", ...env } });
  let workerOutput = "";
  const startWorker = () => {
    const child = installation.cli(["worker"]);
    child.all.on("data", (chunk) => {
      workerOutput += chunk;
    });
    child.catch(() => {});
    return child;
  };
  let worker = startWorker();
  const [person, repo] = await Promise.all([installation.person(), addInstantRepository(installation)]);
  const { client: db } = await openSqlite(installation.dataDir);
  const bell = watch(join(installation.dataDir, "bell"));

  async function endWorker(signal: NodeJS.Signals) {
    const exited = worker.exitCode === null && worker.signalCode === null ? once(worker, "exit") : undefined;
    worker.kill(signal);
    await exited;
  }

  return {
    installation,
    person,
    repo,
    db,
    driver: new Driver(installation, person, repo),
    worker: () => worker,
    workerOutput: () => workerOutput,
    endWorker,
    startWorker() {
      worker = startWorker();
    },
    /** Waits for the next commit to the database, but no longer than `ms`. */
    change: (ms: number) => once(bell, "change", { signal: AbortSignal.timeout(ms) }).catch(() => {}),
    async stop() {
      bell.close();
      worker.kill("SIGCONT");
      await endWorker("SIGTERM");
      await db.$disconnect();
      await installation.stop();
    },
  };
}
