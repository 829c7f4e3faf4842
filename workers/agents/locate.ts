import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import which from "which";
import { Fault } from "@/lib/domain/reasons";
import { isWithin, userHomes } from "@/workers/sandbox/paths";
import type { Agent } from "./catalog";
import { presetOf } from "./presets";

/** The path of the agent's program. Throws, with the fix, if that cannot run. */
export function locate(agent: Agent): string {
  const { command, package: name, adapts, oldestNode } = presetOf(agent);
  const find = (program: string): string | null => which.sync(program, { nothrow: true, path: agent.config.env.PATH });
  const cannotStart = (cause: string, fix: string): Fault =>
    new Fault("setup.agent", `The agent "${agent.name}" cannot start, because ${cause}: ${fix}.`);
  const found = find(command);
  if (!found) {
    const fix = name ? `run \`npm install -g ${name}\`, then retry` : "install it, or correct the agent in runner.json";
    throw cannotStart(`${adapts ? "its adapter " : ""}"${command}" was not found or is not executable`, fix);
  }
  const real = realpathSync(found);
  if (oldestNode && real.endsWith(".js") && isOlder(find("node"), oldestNode)) {
    const cause = `"${command}" needs Node ${oldestNode} or newer, and PATH has ${process.versions.node}`;
    throw cannotStart(cause, "start Countersign with a newer Node first on PATH");
  }
  // A link in the user's home would be hidden from the sandbox.
  return userHomes().some((home) => isWithin(home, resolve(found))) ? real : resolve(found);
}

/** Without starting a process, only the version of the Node that runs us is known. It is nearly always the one. */
function isOlder(node: string | null, version: string): boolean {
  const isOurs = !node || realpathSync(node) === realpathSync(process.execPath);
  return isOurs && process.versions.node.localeCompare(version, "en", { numeric: true }) < 0;
}
