import { mkdir, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { type Confined, confine } from "@/workers/sandbox/confine";
import { installationOf } from "@/workers/sandbox/installations";
import type { Sandbox } from "@/workers/sandbox/policy";
import type { Agent } from "./catalog";
import { locate } from "./locate";
import { withLoopback } from "./loopback";
import { type Dialect, presetOf } from "./presets";

export interface Placement {
  agent: Agent;
  sandbox: Sandbox;
  folder: string;
  home: string;
  /** `frozen` and `masked` are absolute paths that exist. */
  access: { writable: boolean; frozen: string[]; masked: string[]; hosts: string[]; read?: string[] };
}

export async function launch(placement: Placement, toolPort: number): Promise<{ program: Confined; dialect: Dialect }> {
  const { agent, sandbox, folder, home, access } = placement;
  await mkdir(home, { recursive: true, mode: 0o700 });
  const command = locate(agent);
  const { masked = [], dialect = {}, ...needs } = await presetOf(agent).prepare(placement);
  const installation = installationOf(await realpath(command), homedir());
  const hosts = [...access.hosts, ...agent.config.allowHosts, ...needs.hosts, `localhost:${toolPort}`];
  const { hosts: allowed, ...start } = withLoopback(sandbox, { ...needs, command, hosts });
  const program = await confine(sandbox, {
    ...start,
    cwd: folder,
    home,
    policy: {
      write: access.writable ? [folder, home] : [home],
      read: [...(access.writable ? [] : [folder]), ...(access.read ?? []), ...installation, ...agent.config.allowRead],
      frozen: access.writable ? access.frozen : [],
      masked: [...new Set([...access.masked, ...masked])],
      hosts: allowed,
    },
  });
  return { program, dialect };
}
