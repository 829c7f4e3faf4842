// Runs the built command, so `npm run build` must come first; `npm test` sees to that.
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { packageRoot } from "@/lib/config/package-root";

export function countersign(args: string[], input = "") {
  return execa(process.execPath, [join(packageRoot, "dist", "cli.mjs"), ...args], { input, all: true, reject: false });
}

/** Starts a command that keeps running. `printed` waits for its output to match. */
export function launch(args: string[]) {
  const child = countersign(args);
  let output = "";
  child.all.on("data", (chunk) => {
    output += chunk;
  });
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  const printed = async (pattern: RegExp) => {
    await expect.poll(() => output, { timeout: 60_000 }).toMatch(pattern);
    return pattern.exec(output)[0];
  };
  return { child, printed, output: () => output };
}

export async function childrenOf(pid: number) {
  const { stdout } = await execa("ps", ["-A", "-o", "ppid=,pid="], { lines: true });
  const pairs = stdout.map((line) => line.trim().split(/\s+/).map(Number));
  return pairs.filter(([parent]) => parent === pid).map(([, child]) => child);
}

/** A process that has ended, but that nobody has waited for, is not running. */
export async function isRunning(pid: number) {
  const { stdout } = await execa("ps", ["-o", "stat=", "-p", String(pid)], { reject: false });
  return /^\s*[^Z\s]/.test(stdout);
}
