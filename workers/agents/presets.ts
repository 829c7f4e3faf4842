import type { Agent } from "./catalog";
import { openCode } from "./opencode/preset";

/** How one agent program is started. */
export interface Preset {
  /** The program that speaks the Agent Client Protocol. */
  command: string;
  /** The npm package that installs it. */
  package?: string;
  /** Starts no process. Throws, with the fix, unless the agent has a login or a key. */
  requireLogin(agent: Agent): void;
  /** The credential values that it may be given, whichever model is chosen. */
  secrets(agent: Agent): string[];
  prepare(agent: Agent, folder: string, home: string): Promise<Program>;
}

/** What a program needs, beyond its task's access. */
export interface Program {
  args: string[];
  env: Record<string, string>;
  masked: string[];
  hosts: string[];
}

export function presetOf({ config }: Agent): Preset {
  if ("preset" in config) return openCode;
  const { command, args, env } = config;
  return { command, requireLogin() {}, secrets: () => [], prepare: async () => ({ args, env, masked: [], hosts: [] }) };
}
