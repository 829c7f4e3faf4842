import { mkdir, realpath } from "node:fs/promises";

import { homedir } from "node:os";
import { resolve } from "node:path";
import which from "which";
import { Fault } from "@/lib/domain/reasons";
import { type Confined, confine } from "@/workers/sandbox/confine";
import { installationOf } from "@/workers/sandbox/installations";
import { isWithin, userHomes } from "@/workers/sandbox/paths";
import type { Sandbox } from "@/workers/sandbox/policy";
import type { Agent } from "./catalog";
import { withLoopback } from "./loopback";
import { openCodeProgram } from "./opencode/preset";

export interface Placement {
  agent: Agent;
  sandbox: Sandbox;
  folder: string;
  home: string;
  /** `frozen` and `masked` are absolute paths that exist. */
  access: { writable: boolean; frozen: string[]; masked: string[]; hosts: string[]; read?: string[] };
}

/** An agent's program, and what it needs from the sandbox beyond its task's access. */
export interface Program {
  command: string;
  args: string[];
  env: Record<string, string>;
  masked: string[];
  hosts: string[];
}

export async function launch(placement: Placement, toolPort: number): Promise<Confined> {
  const { agent, sandbox, folder, home, access } = placement;
  await mkdir(home, { recursive: true, mode: 0o700 });
  const program = await programOf(placement);
  const command = await locate(agent, program);
  const installation = installationOf(await realpath(command), homedir());
  const hosts = [...access.hosts, ...agent.config.allowHosts, ...program.hosts, `localhost:${toolPort}`];
  const { hosts: allowed, ...start } = withLoopback(sandbox, { ...program, command, hosts });
  return confine(sandbox, {
    ...start,
    cwd: folder,
    home,
    policy: {
      write: access.writable ? [folder, home] : [home],
      read: [...(access.writable ? [] : [folder]), ...(access.read ?? []), ...installation, ...agent.config.allowRead],
      frozen: access.writable ? access.frozen : [],
      masked: [...new Set([...access.masked, ...program.masked])],
      hosts: allowed,
    },
  });
}

async function programOf({ agent: { name, config }, folder, home }: Placement): Promise<Program> {
  if ("command" in config) return { ...config, masked: [], hosts: [] };
  if (config.preset === "opencode") return openCodeProgram(config, folder, home);
  throw new Fault(
    "setup.agent",
    `The agent "${name}" names the preset "${config.preset}", which is not supported yet: give it a "command" and "args" in runner.json instead.`,
  );
}

async function locate({ name }: Agent, { command, env }: Program): Promise<string> {
  const found = await which(command, { nothrow: true, path: env.PATH });
  // A link in the user's home would be hidden from the sandbox.
  if (found) return userHomes().some((home) => isWithin(home, resolve(found))) ? realpath(found) : resolve(found);
  throw new Fault(
    "setup.agent",
    `The agent "${name}" cannot start, because "${command}" was not found or is not executable: install it, or correct the agent in runner.json.`,
  );
}
