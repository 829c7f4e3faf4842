import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";

export interface Process {
  pid: number;
  /** The name of its program. */
  name: string;
  parent: number | undefined;
  environment(): string;
  isRunning(): boolean;
}

const hasProc = process.platform === "linux";

/** Every process that we can see and that has not ended. */
export function runningProcesses(): Process[] {
  return hasProc ? fromProc() : fromPs();
}

/** A child that leaves its process group still inherits its environment, and with it `marker`. */
export function markedProcesses(marker: string): Process[] {
  return runningProcesses().filter(({ environment }) => environment().includes(marker));
}

/** Kills what `find` names, again and again until it names nothing, since a process may fork meanwhile. */
export async function endProcesses(find: () => Process[]): Promise<void> {
  for (;;) {
    const dying = find().filter(({ pid }) => signal(pid, "SIGKILL"));
    if (dying.length === 0) return;
    // No event tells of the death of a process that is not our child.
    while (dying.some(({ isRunning }) => isRunning())) await setTimeout(2);
  }
}

/** Returns whether the process, or with a negative ID the group, was still there. */
export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

/** Empty where the system has no such namespaces. */
export function processNamespace(): string {
  return hasProc ? readlinkSync("/proc/self/ns/pid") : "";
}

/** In a sandbox /proc may belong to an outer namespace, so its names are not the IDs that signals take. */
function fromProc(): Process[] {
  const field = (status: string, name: string): string[] =>
    new RegExp(`^${name}:\\t(.*)$`, "m").exec(status)?.[1]?.split("\t") ?? [];
  const isLive = (status: string): boolean =>
    /^[^ZX]/.test(field(status, "State").join()) || Number(field(status, "Threads")) > 1;
  const depth = field(readProc("self", "status"), "NSpid").length - 1;
  const entries = readdirSync("/proc").filter((entry) => /^\d+$/.test(entry));
  const statuses = new Map(entries.map((entry) => [entry, readProc(entry, "status")]));
  const pidOf = (entry: string): number | undefined =>
    Number(depth > 0 ? field(statuses.get(entry) ?? "", "NSpid")[depth] : entry) || undefined;
  return [...statuses].flatMap(([entry, status]) => {
    const pid = pidOf(entry);
    if (!pid || !isLive(status)) return [];
    return {
      pid,
      name: field(status, "Name").join(),
      parent: pidOf(field(status, "PPid").join()),
      environment: () => readProc(entry, "environ"),
      isRunning: () => isLive(readProc(entry, "status")),
    };
  });
}

function fromPs(): Process[] {
  const table = execFileSync("/bin/ps", ["-AEww", "-o", "pid=,ppid=,command="], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return [...table.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(([, pid, parent, rest = ""]) => ({
    pid: Number(pid),
    name: basename(rest.split(" ")[0] ?? ""),
    parent: Number(parent),
    environment: () => rest,
    isRunning: () => signal(Number(pid), 0),
  }));
}

/** Empty if the process is gone or is not ours. */
function readProc(entry: string, file: string): string {
  try {
    return readFileSync(`/proc/${entry}/${file}`, "latin1");
  } catch {
    return "";
  }
}
