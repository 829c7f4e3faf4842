import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import which from "which";
import { Fault } from "@/lib/domain/reasons";
import { isWithin, userHomes } from "@/workers/sandbox/paths";
import type { Agent } from "./catalog";
import { presetOf } from "./presets";

/** The path of the agent's program. */
export function locate(agent: Agent): string {
  const { command, package: name } = presetOf(agent);
  const found = which.sync(command, { nothrow: true, path: agent.config.env.PATH });
  // A link in the user's home would be hidden from the sandbox.
  if (found) return userHomes().some((home) => isWithin(home, resolve(found))) ? realpathSync(found) : resolve(found);
  const fix = name ? `run \`npm install -g ${name}\`, then retry` : "install it, or correct the agent in runner.json";
  throw new Fault(
    "setup.agent",
    `The agent "${agent.name}" cannot start, because "${command}" was not found or is not executable: ${fix}.`,
  );
}
