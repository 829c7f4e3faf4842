import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Sandbox } from "@/workers/sandbox/policy";
import type { Agent } from "./catalog";
import { unlessFault } from "./credentials";
import { locate } from "./locate";
import { presetOf } from "./presets";
import { openSession } from "./session";

/** Does not start the agent. Throws, with the fix, unless the agent is installed and has a login or a key. */
export function requireLogin(agent: Agent): void {
  locate(agent);
  presetOf(agent).access(agent);
}

export function isReady(agent: Agent): boolean {
  return unlessFault(() => requireLogin(agent)) !== null;
}

/** Opens a real session in the sandbox, as a task would, and sends no prompt. Throws, with the fix. */
export async function checkAgent(agent: Agent, sandbox: Sandbox, signal: AbortSignal): Promise<void> {
  requireLogin(agent);
  const root = await realpath(await mkdtemp(join(tmpdir(), "countersign-check-")));
  const [folder, home] = [join(root, "work"), join(root, "home")];
  const access = { writable: false, frozen: [], masked: [], hosts: [] };
  try {
    await mkdir(folder);
    const session = await openSession({ agent, sandbox, folder, home, access, tools: [], onActivity() {}, signal });
    await session.close();
  } finally {
    await rm(root, { recursive: true, force: true });
  }
}
