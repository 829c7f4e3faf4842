// Lives in a slot's sandbox and runs one command at a time, so that a build daemon stays warm between them.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Duplex } from "node:stream";
import {
  endProcesses,
  markedProcesses,
  type Process,
  processNamespace,
  runningProcesses,
} from "@/workers/sandbox/processes";
import { callDescriptor } from "../gradle/client/call";
import { clientPid, serveCalls } from "../gradle/client/serve";
import type { Command, Reply } from "./protocol";

const marker = randomUUID();
const [workerNamespace] = process.argv.slice(2);
/** In a namespace of our own, every process is ours, even one that cleared its environment. */
const isolated = Boolean(workerNamespace) && processNamespace() !== workerNamespace;
const founders = new Set(isolated ? runningProcesses().map(({ pid }) => pid) : []);

// By default this signal opens a debugger, through which a test could take over the runner.
process.on("SIGUSR1", () => {});

for await (const line of createInterface({ input: process.stdin })) {
  const command: Command = JSON.parse(line);
  const code = await run(command);
  await sweep(command.daemonFile);
  reply({ code });
}

async function run({ argv: [file = "", ...args], env }: Command): Promise<number> {
  const child = spawn(file, args, {
    env: { ...process.env, ...env, COUNTERSIGN_BUILD: marker },
    stdio: ["ignore", "pipe", "pipe", ...Array(callDescriptor - 3).fill("ignore"), "pipe"],
  });
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (output: string) => reply({ output }));
  }
  child.once("error", (error) => reply({ output: `${error.message}\n` }));
  const channel = child.stdio.at(callDescriptor) as Duplex;
  // A process that the command leaves behind may hold the channel open.
  child.once("exit", () => channel.destroy());
  const [code] = await Promise.all([
    new Promise<number | null>((settle) => child.once("close", settle)),
    serveCalls(channel, (output) => reply({ output })).catch(() => channel.destroy()),
  ]);
  return code ?? 128;
}

/**
 * Ends all but our client, the daemon and its own workers. What a test leaves behind is an orphan, and younger than the daemon
 * that ran the test, so naming itself in the file does not save it.
 */
async function sweep(daemonFile: string | undefined): Promise<void> {
  const oldest = Math.min(...leftovers().map(({ pid }) => pid));
  const daemon = daemonFile && namedIn(daemonFile) === oldest ? oldest : 0;
  await endProcesses(() => leftovers().filter(({ pid, parent }) => pid !== daemon && parent !== daemon));
  if (!isolated) return;
  for (const name of readdirSync("/dev/shm")) rmSync(`/dev/shm/${name}`, { recursive: true, force: true });
}

function leftovers(): Process[] {
  const all = isolated ? runningProcesses() : markedProcesses(marker);
  return all.filter(({ pid }) => !founders.has(pid) && pid !== clientPid());
}

function namedIn(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? Number(readFileSync(file, "utf8")) : undefined;
}

function reply(message: Reply): void {
  process.stdout.write(`${JSON.stringify(message)}\n`);
}
