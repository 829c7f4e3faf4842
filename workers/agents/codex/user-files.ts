import { homedir } from "node:os";
import { join } from "node:path";
import { parse, TomlError } from "smol-toml";
import { z } from "zod";
import { Fault } from "@/lib/domain/reasons";
import { readSettings, readText, type Variables } from "../user-settings";

const texts = z.record(z.string(), z.string());

const providerSchema = z.looseObject({
  base_url: z.string().optional(),
  env_key: z.string().optional(),
  env_http_headers: texts.optional(),
  requires_openai_auth: z.boolean().optional(),
});
export type Provider = z.infer<typeof providerSchema>;

/** The part of `config.toml` that says which model to use and how to reach it. */
const modelSettingsSchema = z
  .object({
    model: z.string(),
    model_provider: z.string(),
    model_reasoning_effort: z.string(),
    model_context_window: z.int(),
    openai_base_url: z.string(),
    chatgpt_base_url: z.string(),
  })
  .partial();
export type Settings = z.infer<typeof modelSettingsSchema>;

const configSchema = modelSettingsSchema.extend({
  model_providers: z.record(z.string(), providerSchema).default({}),
  profile: z.string().optional(),
  profiles: z.record(z.string(), modelSettingsSchema).default({}),
});

const loginSchema = z.object({
  auth_mode: z.string().nullish(),
  OPENAI_API_KEY: z.string().nullish(),
  tokens: z.object({ id_token: z.string(), access_token: z.string(), account_id: z.string().nullish() }).nullish(),
});
export type Login = z.infer<typeof loginSchema>;

/** What the user's own Codex knows about models. Their hooks, plugins and MCP servers are not read. */
export function readUserFiles(variables: Variables): {
  settings: Settings;
  providers: Record<string, Provider>;
  login: Login;
} {
  const folder = variables.CODEX_HOME || join(homedir(), ".codex");
  const config = readSettings(configSchema, join(folder, "config.toml"), readToml);
  const { model_providers: providers, profile = "", profiles, ...settings } = config;
  const login = readSettings(loginSchema, join(folder, "auth.json"));
  return { settings: { ...settings, ...profiles[profile] }, providers, login };
}

function readToml(file: string): unknown {
  try {
    return parse(readText(file));
  } catch (error) {
    // The library's message quotes the lines around the mistake, which may hold a key.
    if (error instanceof TomlError)
      throw new Fault("setup.agent", `${file} is not valid TOML: see line ${error.line}.`);
    throw error;
  }
}
