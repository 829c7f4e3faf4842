import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { z } from "zod";
import { Fault } from "@/lib/domain/reasons";
import type { Variables } from "../user-settings";

const providerSchema = z.looseObject({
  api: z.string().optional(),
  npm: z.string().optional(),
  env: z.array(z.string()).optional(),
  options: z.looseObject({ baseURL: z.string().optional() }).optional(),
  models: z.record(z.string(), z.unknown()).optional(),
});
/** A provider, as both OpenCode's settings and its catalog of models describe one. */
export type Provider = z.infer<typeof providerSchema>;

/** The part of `opencode.json` that says which model to use and how to reach it. */
export const modelSettingsSchema = z.object({
  model: z.string().optional(),
  provider: z.record(z.string(), providerSchema).optional(),
  enabled_providers: z.array(z.string()).optional(),
  disabled_providers: z.array(z.string()).optional(),
});
export type Settings = z.infer<typeof modelSettingsSchema>;

/** As OpenCode layers settings: objects merge, and anything else is replaced by the later layer. */
export function merge<T extends object>(...layers: T[]): T {
  const merged = new Map<string, unknown>();
  for (const [name, value] of layers.flatMap((layer) => Object.entries(layer))) {
    const earlier = merged.get(name);
    if (value !== undefined) merged.set(name, isObject(earlier) && isObject(value) ? merge(earlier, value) : value);
  }
  return Object.fromEntries(merged) as T;
}

/** Fills in `{env:NAME}` and `{file:PATH}` here, since neither can be seen from inside the sandbox. */
export function fillIn<T>(settings: T, variables: Variables, folder: string): T {
  const fill = (text: string): string =>
    text
      .replace(/\{env:([^}]+)\}/g, (_, name: string) => variables[name] ?? "")
      .replace(/\{file:([^}]+)\}/g, (_, path: string) =>
        readReferenced(resolve(folder, path.replace(/^~(?=\/)/, homedir()))),
      );
  return JSON.parse(JSON.stringify(settings), (_, value) => (typeof value === "string" ? fill(value) : value));
}

function readReferenced(path: string): string {
  if (existsSync(path)) return readFileSync(path, "utf8").trim();
  throw new Fault(
    "setup.agent",
    `OpenCode's settings refer to ${path}, which does not exist: create it or correct them.`,
  );
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
