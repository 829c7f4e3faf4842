// Stands between the worker and one confined process, because sandbox-runtime holds one network policy per process.
// When the worker lets go of the channel, by choice or by dying, everything that was started here ends.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { endProcesses, markedProcesses } from "../processes";
import { closeInherited } from "./descriptors";
import type { Notice, Order } from "./messages";
import { wrap } from "./wrap";

/** The script comes in the environment, since it holds credentials and anyone can list a process's arguments. */
const runScript = 'eval "unset COUNTERSIGN_START; $COUNTERSIGN_START"';
const marker = randomUUID();

closeInherited();

// Not under the data folder: a socket's path is limited to about 100 bytes. And the library drops placeholder files
// into its working directory if the sandbox may write there.
const scratch = mkdtempSync("/tmp/countersign-");
process.chdir(scratch);
process.env.TMPDIR = scratch;

let ending = false;
process.once("disconnect", () => end(1));
// A worker that died while this program was loading has sent its order, but no event will tell that it is gone.
if (!process.connected) void end(1);
process.once("SIGTERM", () => end(1));
process.once("message", (order: Order) =>
  start(order).catch((error: Error) => process.send?.({ kind: "failed", message: error.message }, () => end(1))),
);

async function start({ script, walls }: Order): Promise<void> {
  process.on("message", (hosts: string[]) => walls && Object.assign(walls, { hosts }));
  const [command = "", ...args] = walls ? await wrap(runScript, walls, notify) : ["/bin/sh", "-c", runScript];
  if (ending) return;
  // A top-level bash whose input is a socket takes itself for a remote login, and reads .bashrc.
  const env = { PATH: process.env.PATH, SHLVL: "2", COUNTERSIGN_START: script, COUNTERSIGN_PROCESS: marker };
  // Not through execa, which takes longer to load than the sandbox takes to start.
  const child = spawn(command, args, { stdio: "inherit", env: env as Partial<NodeJS.ProcessEnv> as NodeJS.ProcessEnv });
  child.once("exit", (code) => end(code ?? 128));
  await once(child, "spawn");
  notify({ kind: "started" });
}

function notify(notice: Notice): void {
  process.send?.(notice, () => {});
}

async function end(code: number): Promise<void> {
  if (ending) return;
  ending = true;
  // On Linux this includes the first process of the sandbox, which is the last of them to go.
  await endProcesses(() => markedProcesses(marker));
  rmSync(scratch, { recursive: true, force: true });
  // What is left in our process group is the proxy's bridge, and children that cleared their environment.
  process.removeAllListeners("SIGTERM").on("SIGTERM", () => {});
  process.kill(-process.pid, "SIGTERM");
  process.exit(code);
}
