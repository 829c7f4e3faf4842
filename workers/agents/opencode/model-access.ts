import { Fault } from "@/lib/domain/reasons";
import type { Agent } from "../catalog";
import { credentialsIn, loginExpired, unlessFault } from "../credentials";
import { pick } from "../user-settings";
import { hostsOf, knownProviders } from "./providers";
import { merge, type Provider, type Settings } from "./settings";
import { readSetup, type Setup } from "./setup";
import type { Login } from "./user-files";

/** All that OpenCode is given in order to reach its model. */
export interface ModelAccess {
  settings: Settings;
  logins: Record<string, Login>;
  variables: Record<string, string>;
  /** The catalog's entry for this provider, or null if OpenCode must use the one that is built into it. */
  catalog: Record<string, Provider> | null;
  hosts: string[];
}

/** The catalog also lists GITHUB_TOKEN and cloud accounts' keys. They open far more than a model, so need runner.json. */
const aboutModels =
  /_(API_KEY|TOKEN_BEDROCK|REGION|LOCATION|PROJECT|RESOURCE_NAME|(ACCOUNT|GATEWAY)_ID|ENDPOINT|URL|HOST)$/;

/**
 * Only one provider's credentials and hosts are handed over. The other providers are always
 * switched off: left to itself, OpenCode falls back to a free hosted model, and would send the code there.
 */
export function modelAccess({ config, model: wanted }: Agent): ModelAccess {
  const setup = readSetup(config);
  const { user, settings, ready, resolved } = setup;
  // Anyone who requests a task can name a model, and must not be able to send the code to a provider of their own choice.
  if (wanted && wanted !== config.model && !ready.includes(providerOf(wanted))) throw notSetUp(wanted, ready);
  const lastUsed = user.recentModels.find((model) => [...ready, "opencode"].includes(providerOf(model)));
  const model = wanted || resolved(settings.model ?? "") || lastUsed;
  const [id, ...others] = model ? [providerOf(model)] : ready;
  if (!id) throw notSignedIn();
  if (others.length > 0) throw severalProviders(ready);
  return accessTo(id, model, setup);
}

export function everyProvidersSecrets({ config }: Agent): string[] {
  const setup = unlessFault(() => readSetup(config));
  return setup?.ready.flatMap((id) => credentialsIn(unlessFault(() => accessTo(id, undefined, setup)) ?? {})) ?? [];
}

function accessTo(id: string, model: string | undefined, { user, settings, variables, resolved }: Setup): ModelAccess {
  const configured = resolved(pick(settings.provider ?? {}, [id]));
  const provider = merge(knownProviders[id] ?? {}, user.catalog[id] ?? {}, configured[id] ?? {});
  const login = user.logins[id];
  const names = configured[id]?.env ?? provider.env?.filter((name) => aboutModels.test(name)) ?? [];
  return {
    settings: { ...resolved({ ...settings, provider: {} }), model, provider: configured, enabled_providers: [id] },
    logins: login ? { [id]: withoutRenewal(id, login) } : {},
    variables: pick(variables, names),
    catalog: id in user.catalog || describesItself(configured[id], model) ? pick(user.catalog, [id]) : null,
    hosts: hostsOf(id, provider, login, variables),
  };
}

/** A refresh token may work only once, so renewing a copy of the login could sign the user's own OpenCode out. */
function withoutRenewal(id: string, login: Login): Login {
  if (!login.expires) return login;
  if (login.expires > Date.now()) return { ...login, refresh: "" };
  throw loginExpired(`OpenCode's login to ${id}`, "opencode");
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

function severalProviders(ready: string[]): Fault {
  const fix = 'choose a model, as opencode:PROVIDER/MODEL or with "model" in runner.json';
  return new Fault("setup.agent", `OpenCode has several providers (${ready.join(", ")}) and no model: ${fix}.`);
}

function notSetUp(model: string, ready: string[]): Fault {
  const fix = `name it as PROVIDER/MODEL, with a provider that is set up (${ready.join(", ") || "none is"})`;
  return new Fault("setup.agent", `OpenCode has no provider for the model "${model}": ${fix}.`);
}

function providerOf(model: string): string {
  return model.split("/")[0] ?? model;
}
