import type { AgentConfig } from "@/lib/config/runner";
import type { Variables } from "../user-settings";
import { knownProviders } from "./providers";
import { fillIn, merge, modelSettingsSchema, type Provider, type Settings } from "./settings";
import { inlineSettings, type Login, readUserFiles, type UserFiles } from "./user-files";

/** The user's own OpenCode, with an entry of runner.json laid over it. */
export interface Setup {
  user: UserFiles;
  settings: Settings;
  variables: Variables;
  /** The providers that have a login, a key or settings. */
  ready: string[];
  resolved<T>(settings: T): T;
}

export function readSetup(config: AgentConfig): Setup {
  const variables: Variables = { ...process.env, ...config.env };
  const user = readUserFiles(variables);
  const inherited = modelSettingsSchema.parse(inlineSettings(process.env.OPENCODE_CONFIG_CONTENT));
  const settings = merge(user.settings, inherited, inlineSettings(config.env.OPENCODE_CONFIG_CONTENT));
  const ready = readyProviders(settings, user.logins, merge(knownProviders, user.catalog), variables);
  return { user, settings, variables, ready, resolved: (value) => fillIn(value, variables, user.settingsFolder) };
}

/** A general token, such as GITHUB_TOKEN or HF_TOKEN, does not say that its owner wants that provider. */
function readyProviders(
  { provider = {}, enabled_providers, disabled_providers }: Settings,
  logins: Record<string, Login>,
  catalog: Record<string, Provider>,
  variables: Variables,
): string[] {
  const hasKey = (id: string): boolean =>
    !!catalog[id]?.env?.some((name) => name.endsWith("_API_KEY") && variables[name]);
  const signedIn = Object.keys(logins).filter((id) => logins[id]?.type !== "wellknown");
  return [...new Set([...Object.keys(provider), ...signedIn, ...Object.keys(catalog).filter(hasKey)])].filter(
    (id) => (enabled_providers?.includes(id) ?? true) && !disabled_providers?.includes(id),
  );
}
