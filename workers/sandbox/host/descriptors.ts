import { closeSync, existsSync, readdirSync, readFileSync } from "node:fs";

const closeOnExec = 0o2000000;

/**
 * Node opens every file as close-on-exec, and marks the first few that it inherits. The rest of what the worker's
 * launcher left open would reach the sandbox, as a way through its walls. On macOS, spawning closes them all.
 */
export function closeInherited(): void {
  if (process.platform !== "linux") return;
  for (const fd of readdirSync("/proc/self/fdinfo").map(Number)) {
    const info = `/proc/self/fdinfo/${fd}`;
    // One of them was the listing's own.
    if (fd <= 2 || !existsSync(info)) continue;
    const [, flags = "0"] = /^flags:\s*(\d+)/m.exec(readFileSync(info, "latin1")) ?? [];
    if (!(Number.parseInt(flags, 8) & closeOnExec)) closeSync(fd);
  }
}
