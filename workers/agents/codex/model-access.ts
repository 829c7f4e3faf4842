import { Fault } from "@/lib/domain/reasons";
import type { Agent } from "../catalog";
import { loginExpired } from "../credentials";
import { hostOf, pick, type Variables } from "../user-settings";
import { type Login, type Provider, readUserFiles, type Settings } from "./user-files";

/** All that Codex is given in order to reach its model. */
interface ModelAccess {
  settings: Settings & { model_providers?: Record<string, Provider> };
  /** Its `auth.json`. */
  login: object;
  variables: Record<string, string>;
  /** The variables' values again, by what they are for: redaction would not know them by the user's own names. */
  sent: Variables;
  hosts: string[];
}

/** The providers that Codex knows without settings, but for OpenAI. */
const localProviders: Record<string, Provider> = {
  ollama: { base_url: "http://localhost:11434" },
  lmstudio: { base_url: "http://localhost:1234" },
};

export function modelAccess({ config, model }: Agent): ModelAccess {
  const all: Variables = { ...process.env, ...config.env };
  const user = readUserFiles(all);
  const settings = { ...user.settings, ...(model && { model }) };
  const id = settings.model_provider ?? "openai";
  const builtIn = { ...localProviders, openai: { base_url: settings.openai_base_url, requires_openai_auth: true } };
  const provider: Provider = { ...user.providers, ...builtIn }[id] ?? {};
  const key = provider.env_key && all[provider.env_key];
  if (provider.env_key && !key) {
    throw new Fault(
      "setup.agent",
      `Codex's provider "${id}" needs the variable ${provider.env_key}: set it and retry.`,
    );
  }
  const login = provider.requires_openai_auth && !key ? loginOf(user.login, config.env) : {};
  const usual = "tokens" in login ? "https://chatgpt.com" : "https://api.openai.com";
  const addresses = [
    provider.base_url ?? (provider.requires_openai_auth ? usual : []),
    "tokens" in login ? (settings.chatgpt_base_url ?? usual) : [],
  ];
  const names = { ...provider.env_http_headers, key: provider.env_key ?? "" };
  return {
    settings: { ...settings, model_providers: pick(user.providers, [id]) },
    login,
    variables: pick(all, Object.values(names)),
    sent: Object.fromEntries(Object.entries(names).map(([purpose, name]) => [purpose, all[name]])),
    hosts: addresses.flat().map(hostOf),
  };
}

/** As in Codex, a login wins over an OPENAI_API_KEY that happens to be set, which would be billed apart. */
function loginOf({ auth_mode, OPENAI_API_KEY, tokens }: Login, env: Variables): object {
  const meant = env.CODEX_API_KEY || env.OPENAI_API_KEY || process.env.CODEX_API_KEY;
  if (!meant && tokens && auth_mode !== "apikey") {
    if (expiryOf(tokens.access_token) <= Date.now()) throw loginExpired("Codex's login", "codex");
    // The refresh token stays behind: it works once, so renewing a copy would sign the user's own Codex out.
    return { tokens: { ...tokens, refresh_token: "" }, last_refresh: new Date().toISOString() };
  }
  const key = meant || OPENAI_API_KEY || process.env.OPENAI_API_KEY;
  if (key) return { OPENAI_API_KEY: key };
  throw new Fault(
    "setup.agent",
    "Codex has no login in its auth.json: run `codex login -c cli_auth_credentials_store=file`, or set OPENAI_API_KEY, then retry.",
  );
}

/** NaN if the token does not say. */
function expiryOf(jwt: string): number {
  const claims = Buffer.from(jwt.split(".")[1] ?? "", "base64url").toString();
  return Number(/"exp":\s*(\d+)/.exec(claims)?.[1]) * 1000;
}
