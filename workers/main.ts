import { setMaxListeners } from "node:events";
import { readMailConfig } from "@/lib/config/mail";
import { closeDatabase } from "@/lib/store/database";
import { deliverNotifications } from "./notifications/deliver";
import { beat } from "./runner/heartbeat";
import { workJobs } from "./runner/jobs";
import { Runner } from "./runner/runner";
import { runJob } from "./steps/run-job";

const shutdown = new AbortController();
// Every running job listens.
setMaxListeners(0, shutdown.signal);
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => shutdown.abort());

const runner = new Runner(shutdown.signal);
await Promise.all([
  deliverNotifications({ runner, mail: readMailConfig() }),
  beat(runner),
  workJobs((job) => runJob(runner, job), shutdown.signal),
]);
await runner.slots.close();
await closeDatabase();
process.exit(0);
