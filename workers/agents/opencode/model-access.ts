import type { AgentConfig } from "@/lib/config/runner";
import { Fault } from "@/lib/domain/reasons";
import { hostsOf, knownProviders } from "./providers";
import { fillIn, merge, modelSettingsSchema, type Provider, type Settings, type Variables } from "./settings";
import { inlineSettings, type Login, readUserFiles } from "./user-files";

/** All that OpenCode is given in order to reach its model. */
export interface ModelAccess {
  settings: Settings;
  logins: Record<string, Login>;
  variables: Record<string, string>;
  /** The catalog's entries for these providers, or null if OpenCode must use the one that is built into it. */
  catalog: Record<string, Provider> | null;
  hosts: string[];
}

/**
 * When the model is known, only its provider's credentials and hosts are handed over. Other providers are always
 * switched off: left to itself, OpenCode falls back to a free hosted model, and would send the code there.
 */
export function modelAccess(config: AgentConfig): ModelAccess {
  const variables: Variables = { ...process.env, ...config.env };
  const user = readUserFiles(variables);
  const inherited = modelSettingsSchema.parse(inlineSettings(process.env.OPENCODE_CONFIG_CONTENT));
  const settings = merge(user.settings, inherited, inlineSettings(config.env.OPENCODE_CONFIG_CONTENT));
  const resolved = <T>(value: T): T => fillIn(value, variables, user.settingsFolder);

  const ready = readyProviders(settings, user.logins, merge(knownProviders, user.catalog), variables);
  const lastUsed = user.recentModels.find((model) => [...ready, "opencode"].includes(providerOf(model)));
  const model = config.model || resolved(settings.model ?? "") || lastUsed;
  const ids = model ? [providerOf(model)] : ready;
  if (ids.length === 0) throw notSignedIn();

  const configured = resolved(pick(settings.provider ?? {}, ids));
  const providers = merge(pick(knownProviders, ids), pick(user.catalog, ids), configured);
  const logins = Object.entries(pick(user.logins, ids)).map(([id, login]) => [id, withoutRenewal(id, login)]);
  const isDescribed = (id: string): boolean => id in user.catalog || describesItself(configured[id], model);
  return {
    settings: { ...resolved({ ...settings, provider: {} }), model, provider: configured, enabled_providers: ids },
    logins: Object.fromEntries(logins),
    variables: pick(
      variables,
      Object.values(providers).flatMap(({ env }) => env ?? []),
    ),
    catalog: ids.every(isDescribed) ? pick(user.catalog, ids) : null,
    hosts: Object.entries(providers).flatMap(([id, provider]) => hostsOf(id, provider, user.logins[id], variables)),
  };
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

/** A refresh token may work only once, so renewing a copy of the login could sign the user's own OpenCode out. */
function withoutRenewal(id: string, login: Login): Login {
  if (!login.expires) return login;
  if (login.expires > Date.now()) return { ...login, refresh: "" };
  throw new Fault(
    "setup.agent",
    `OpenCode's login to ${id} has expired: send one message in your own OpenCode, which renews it, then retry.`,
  );
}

function describesItself(provider: Provider | undefined, model: string | undefined): boolean {
  const listed = Object.keys(provider?.models ?? {});
  const isListed = model ? listed.includes(model.slice(model.indexOf("/") + 1)) : listed.length > 0;
  return isListed && !!provider?.npm && !!provider.options?.baseURL;
}

function notSignedIn(): Fault {
  return new Fault(
    "setup.agent",
    'OpenCode has no model to use: run `opencode auth login`, set a provider\'s API key variable, or name a "model" for it in runner.json.',
  );
}

function providerOf(model: string): string {
  return model.split("/")[0] ?? model;
}

function pick<T>(all: Record<string, T | undefined>, names: string[]): Record<string, T> {
  return Object.fromEntries(names.flatMap((name) => (all[name] ? [[name, all[name]]] : [])));
}
