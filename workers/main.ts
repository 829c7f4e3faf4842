import { setMaxListeners } from "node:events";
import { recordStop } from "@/lib/commands/runner/record-heartbeat";
import { log, logLevel, startLogging } from "@/lib/config/log";
import { readMailConfig } from "@/lib/config/mail";
import { WORKER_STOP_MS } from "@/lib/config/runner";
import { closeDatabase } from "@/lib/store/database";
import { settleLeftovers } from "./housekeeping/leftovers";
import { runWithinLimits } from "./housekeeping/limits";
import { keepHouse } from "./housekeeping/sweep";
import { lookAhead } from "./landing/look-ahead";
import { deliverNotifications } from "./notifications/deliver";
import { resumeFollowing } from "./publish/follow";
import { enlist } from "./runner/enlist";
import { beat } from "./runner/heartbeat";
import { workJobs } from "./runner/jobs";
import { recoverFor } from "./runner/recover";
import { takeRepositories } from "./runner/repositories";
import { Runner } from "./runner/runner";

const shutdown = new AbortController();
// Every running job listens.
setMaxListeners(0, shutdown.signal);
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => shutdown.abort());
// Jobs stay queued, so giving up on one that will not end loses nothing.
shutdown.signal.addEventListener("abort", () => setTimeout(() => process.exit(1), WORKER_STOP_MS));
// By default Node would exit, and take every other task's agent and build along.
process.on("unhandledRejection", (error) => console.error("A failure was not handled.", error));

const runner = new Runner(shutdown.signal);
const mail = readMailConfig();
logLevel();
await enlist(runner, ({ code, message }) => {
  if (!shutdown.signal.aborted) log.error({ code }, message);
  process.exitCode = 1;
  shutdown.abort();
});
startLogging("worker");
log.setBindings({ runner: runner.name });
await settleLeftovers(shutdown.signal);
void keepHouse(runner);
resumeFollowing(runner);
await Promise.all([
  deliverNotifications({ runner, mail }),
  beat(runner),
  takeRepositories(runner),
  lookAhead(runner),
  workJobs(async (job) => (await recoverFor(job)) ?? runWithinLimits(runner, job), runner),
]);
await runner.slots.close();
if (!process.exitCode) await recordStop(runner.name).catch(console.error);
await closeDatabase();
process.exit();
