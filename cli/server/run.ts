import type { AddressInfo } from "node:net";
import { isLoopback } from "@/lib/auth/origin";
import { createSetupToken } from "@/lib/auth/setup-link";
import { databaseUrl, dataDir, publicUrl } from "@/lib/config/environment";
import { logLevel, startLogging } from "@/lib/config/log";
import { readMailConfig } from "@/lib/config/mail";
import { trustedProxies } from "@/lib/config/proxies";
import { readRunnerConfig, WORKER_STOP_MS } from "@/lib/config/runner";
import { closeDatabase } from "@/lib/store/database";
import { publish } from "@/lib/store/notifications";
import { lockWorker } from "../worker";
import { serveDashboard } from "./dashboard";
import { drain, listen, localUrl } from "./listen";
import { keepWorkerRunning } from "./supervise";

export interface ServeOptions {
  port: number;
  host: string;
  publicUrl?: string;
}

/** Serves until SIGINT or SIGTERM. Whatever can be wrong with the setup is found before anything starts. */
export async function serve(options: ServeOptions, mode: "alone" | "with a worker"): Promise<never> {
  if (options.publicUrl) process.env.COUNTERSIGN_PUBLIC_URL = options.publicUrl;
  const published = publicUrl();
  logLevel();
  trustedProxies();
  if (mode === "with a worker") {
    readRunnerConfig();
    readMailConfig();
  }
  const server = await listen(options.port, options.host);
  const address = server.address() as AddressInfo;
  const url = published ?? localUrl(address);
  const worker = mode === "with a worker" ? startWorker(url) : publish("dashboard-url", url).then(() => undefined);
  await serveDashboard(server, worker);
  startLogging("web");
  const stopRequested = stopSignal();
  await announce(url, address);

  await stopRequested;
  const stopWorker = await worker;
  await Promise.all([drain(server), stopWorker?.()]);
  await closeDatabase();
  // Next keeps timers of its own.
  process.exit(0);
}

async function startWorker(url: string): Promise<() => Promise<void>> {
  // The worker of a server that was killed may still be ending its agents.
  (await lockWorker(WORKER_STOP_MS + 1000)).close();
  await publish("dashboard-url", url);
  return keepWorkerRunning();
}

/** Later signals change nothing: under npm, one Ctrl-C arrives twice. */
function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
}

async function announce(url: string, address: AddressInfo): Promise<void> {
  const token = await createSetupToken();
  const local = localUrl(address);
  const lines = [
    `Countersign is running at ${local}${url === local ? "" : `, for ${url}`}`,
    databaseUrl() ? `Its data is in Postgres, and its files in ${dataDir()}` : `Its data is in ${dataDir()}`,
  ];
  if (!isLoopback(address.address) && !url.startsWith("https:")) {
    lines.push("Other machines can reach it without encryption; put an https proxy in front and pass --public-url.");
  }
  if (token)
    lines.push("", "Create the admin account with this link, which works once:", `${url}/setup?token=${token}`);
  console.log(lines.join("\n"));
}
