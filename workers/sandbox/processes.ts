import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

const hasProc = process.platform === "linux";

/** The processes whose environment holds `marker`. A child that leaves its process group still inherits that. */
export function markedProcesses(marker: string): number[] {
  if (hasProc) return allProcesses().filter((pid) => readProc(pid, "environ").includes(marker));
  return execFileSync("/bin/ps", ["-AEww", "-o", "pid=,command="], { encoding: "utf8", maxBuffer: 2 ** 28 })
    .split("\n")
    .filter((line) => line.includes(marker))
    .map((line) => Number.parseInt(line, 10));
}

export function allProcesses(): number[] {
  return readdirSync("/proc").map(Number).filter(Number.isInteger);
}

/** Kills what `find` names, again and again until it names nothing, since a process may fork meanwhile. */
export async function endProcesses(find: () => number[]): Promise<void> {
  for (let pids = find(); pids.length > 0; pids = find()) {
    for (const pid of pids) signal(pid, "SIGKILL");
    // No event tells of the death of a process that is not our child.
    while (pids.some(isRunning)) await setTimeout(2);
  }
}

export function isRunning(pid: number): boolean {
  return hasProc ? /\) [^ZX][^)]*$/.test(readProc(pid, "stat")) : signal(pid, 0);
}

/** Returns whether the process, or with a negative ID the group, was still there. */
export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

/** Empty if the process is gone or is not ours. */
export function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}
