import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type ParseError, parse } from "jsonc-parser";
import { z } from "zod";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { asSetupFault, readSettings, type Variables } from "../user-settings";
import { merge, modelSettingsSchema, type Provider, type Settings } from "./settings";

const loginSchema = z.looseObject({ type: z.string(), expires: z.number().optional() });
export type Login = z.infer<typeof loginSchema>;

const recentSchema = z.object({
  recent: z.array(z.object({ providerID: z.string(), modelID: z.string() })).default([]),
});

/** What the user's own OpenCode knows about models. Their plugins, MCP servers and agents are not read. */
export interface UserFiles {
  settingsFolder: string;
  settings: Settings;
  logins: Record<string, Login>;
  /** The latest first, each as `provider/model`. */
  recentModels: string[];
  /** OpenCode's cached catalog of providers. Empty if it has never fetched one. */
  catalog: Record<string, Provider>;
}

export function readUserFiles(variables: Variables): UserFiles {
  const folder = (name: string, usual: string): string => join(variables[name] || join(homedir(), usual), "opencode");
  const settingsFolder = folder("XDG_CONFIG_HOME", ".config");
  const settingsFiles = ["config.json", "opencode.json", "opencode.jsonc"].map((name) => join(settingsFolder, name));
  if (variables.OPENCODE_CONFIG) settingsFiles.push(variables.OPENCODE_CONFIG);
  const { recent } = readSettings(recentSchema, join(folder("XDG_STATE_HOME", ".local/state"), "model.json"));
  return {
    settingsFolder,
    settings: merge(...settingsFiles.map((file) => readSettings(modelSettingsSchema, file))),
    logins: readSettings(z.record(z.string(), loginSchema), join(folder("XDG_DATA_HOME", ".local/share"), "auth.json")),
    recentModels: recent.map(({ providerID, modelID }) => `${providerID}/${modelID}`),
    catalog: readCatalog(join(folder("XDG_CACHE_HOME", ".cache"), "models.json")),
  };
}

/** Every setting in an `OPENCODE_CONFIG_CONTENT`, and not only those about models. */
export function inlineSettings(content = "{}"): Settings {
  const errors: ParseError[] = [];
  const value: unknown = parse(content, errors, { allowTrailingComma: true });
  if (errors.length > 0)
    throw new Fault("setup.agent", "OPENCODE_CONFIG_CONTENT is not valid JSON: correct it and retry.");
  return asSetupFault(() => parseInput(modelSettingsSchema.loose(), value, "OPENCODE_CONFIG_CONTENT"));
}

/** A cache of some megabytes. Like OpenCode, we do without it when it is missing or damaged. */
function readCatalog(file: string): Record<string, Provider> {
  try {
    return { ...JSON.parse(readFileSync(file, "utf8")) };
  } catch {
    return {};
  }
}
