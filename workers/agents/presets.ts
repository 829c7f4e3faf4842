import type { Agent } from "./catalog";
import { claude } from "./claude/preset";
import { codex } from "./codex/preset";
import { gemini } from "./gemini/preset";
import type { Placement } from "./launch";
import { openCode } from "./opencode/preset";

/** How one agent program is started. */
export interface Preset {
  /** The program that speaks the Agent Client Protocol. */
  command: string;
  /** The npm package that installs it. */
  package?: string;
  /** The agent's own program, where `command` is only an adapter for it. */
  adapts?: string;
  oldestNode?: string;
  /** All that it is given in order to reach its model. Throws, with the fix, if it has no login or key. */
  access(agent: Agent): object;
  /** The credentials that it would be given with another model, where those differ. */
  otherSecrets?(agent: Agent): string[];
  prepare(placement: Placement): Promise<Program>;
}

/** What a program needs, beyond its task's access. */
export interface Program {
  args: string[];
  env: Record<string, string>;
  hosts: string[];
  masked?: string[];
  dialect?: Dialect;
}

/** Where a program departs from the protocol's usual ways. */
export interface Dialect {
  /** It was given its model at the start, which allows any name, where the protocol offers only a list. */
  hasModel?: boolean;
  /** The `_meta` with which a session is opened. */
  meta?: Record<string, unknown>;
  mode?: string;
  /** It reports each model call's usage several times, as that grows. */
  revisesUsage?: boolean;
  /** It ends a failed turn as any other, with the error as its last message. Only this update tells them apart. */
  meansFailure?(update: object): boolean;
}

export const presets = { opencode: openCode, claude, codex, gemini };

export function presetOf({ config }: Agent): Preset {
  if ("preset" in config) return presets[config.preset];
  const { command, args, env } = config;
  return { command, access: () => ({}), prepare: async () => ({ args, env, hosts: [] }) };
}
