// Reads what a user's own copy of an agent knows. None of it is ever written.
import { readFileSync } from "node:fs";
import type { z } from "zod";
import { readJsonFile } from "@/lib/config/json-file";
import { Fault, isFault, parseInput } from "@/lib/domain/reasons";

export type Variables = Record<string, string | undefined>;

/** A file that is missing or blank is read as an empty object. */
export function readSettings<Schema extends z.ZodType>(
  schema: Schema,
  file: string,
  read: (file: string) => unknown = readJsonFile,
): z.output<Schema> {
  const isBlank = readText(file).trim() === "";
  return asSetupFault(() => parseInput(schema, isBlank ? {} : read(file), file));
}

/** Empty if there is no such file. A folder is none: `~/.env` is often a Python environment. */
export function readText(file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(code)) return "";
    throw new Fault("setup.agent", `${file} cannot be read (${code}); check its permissions.`);
  }
}

/** A bad file stops the task that needed it; it is not the fault of a caller's input. */
export function asSetupFault<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw isFault(error) ? new Fault("setup.agent", error.message) : error;
  }
}

export function pick<T>(all: Record<string, T | undefined>, names: string[]): Record<string, T> {
  return Object.fromEntries(names.flatMap((name) => (all[name] ? [[name, all[name]]] : [])));
}

/** The host of a model's address, as the sandbox names it. */
export function hostOf(address: string): string {
  const { hostname, port, protocol } = URL.canParse(address) ? new URL(address) : new URL("about:blank");
  if (/^https?:$/.test(protocol)) return `${hostname}:${port || (protocol === "http:" ? 80 : 443)}`;
  throw new Fault("setup.agent", "The address of the agent's model must start with https:// or http://: correct it.");
}
