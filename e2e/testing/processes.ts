import { readFileSync } from "node:fs";
import { type Process, runningProcesses } from "../../workers/sandbox/processes";

/** Children, their children, and so on. */
export function descendantsOf(pid: number, all = runningProcesses()): Process[] {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}

/** Empty once it is gone. */
export function procFile(pid: number, name: string) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

/** Tells a process from a later one with the same ID. */
export function identityOf(pid: number) {
  return `${pid} started at ${procFile(pid, "stat").split(") ").at(-1).split(" ")[19]}`;
}

export function agentsUnder(pid: number) {
  return descendantsOf(pid).filter((child) =>
    procFile(child.pid, "cmdline").split("\0")[1]?.endsWith("scripted-agent.mjs"),
  );
}
