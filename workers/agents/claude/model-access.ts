import { createHash } from "node:crypto";
import { homedir, userInfo } from "node:os";
import { join } from "node:path";
import { execaSync } from "execa";
import { z } from "zod";
import { Fault } from "@/lib/domain/reasons";
import type { Agent } from "../catalog";
import { loginExpired } from "../credentials";
import { hostOf, pick, readSettings, type Variables } from "../user-settings";

const settingsSchema = z.object({
  model: z.string().optional(),
  env: z.record(z.string(), z.coerce.string()).default({}),
  apiKeyHelper: z.string().optional(),
});
const accountSchema = z.object({ primaryApiKey: z.string().nullish() });
const loginSchema = z.object({
  claudeAiOauth: z.object({ accessToken: z.string(), expiresAt: z.number().nullish() }).nullish(),
});

/** In the order in which Claude Code prefers them. */
const keyNames = ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"];
const modelNames = /^ANTHROPIC_(BASE_URL|CUSTOM_HEADERS|(SMALL_FAST|DEFAULT_\w+)_MODEL)$/;
const cloudSwitch = /^CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_\w+)$/;
/** A cloud account's general credentials open far more than a model, so only runner.json can hand those over. */
const cloudNames = /^(ANTHROPIC_(BEDROCK|VERTEX|FOUNDRY)_\w+|AWS_REGION|AWS_BEARER_TOKEN_BEDROCK|CLOUD_ML_REGION)$/;

export function modelAccess({ config, model }: Agent): { variables: Record<string, string>; hosts: string[] } {
  const chosenFolder = config.env.CLAUDE_CONFIG_DIR || process.env.CLAUDE_CONFIG_DIR;
  const settings = readSettings(settingsSchema, join(chosenFolder || join(homedir(), ".claude"), "settings.json"));
  const all: Variables = { ...process.env, ...settings.env, ...config.env };
  const named = (pattern: RegExp): Record<string, string> =>
    pick(
      all,
      Object.keys(all).filter((name) => pattern.test(name)),
    );
  const chosen = { ANTHROPIC_MODEL: model || all.ANTHROPIC_MODEL || settings.model };
  const variables = { ...named(modelNames), ...pick(chosen, ["ANTHROPIC_MODEL"]) };
  if (Object.values(named(cloudSwitch)).some((value) => /^(1|true|yes|on)$/i.test(value))) {
    return { variables: { ...variables, ...named(cloudSwitch), ...named(cloudNames) }, hosts: [] };
  }
  const key = firstKey(config.env) ?? firstKey(all);
  if (!key && settings.apiKeyHelper) throw helperNotRun();
  return {
    variables: { ...variables, ...(key ?? storedLogin(chosenFolder)) },
    hosts: [hostOf(all.ANTHROPIC_BASE_URL || "https://api.anthropic.com")],
  };
}

function firstKey(variables: Variables): Record<string, string> | null {
  const name = keyNames.find((candidate) => variables[candidate]);
  return name ? pick(variables, [name]) : null;
}

/** The refresh token stays behind: it works once, so renewing a copy would sign the user's own Claude Code out. */
function storedLogin(chosenFolder: string | undefined): Record<string, string> {
  const file = join(chosenFolder || join(homedir(), ".claude"), ".credentials.json");
  const login = inKeychain(chosenFolder) ?? readSettings(loginSchema, file).claudeAiOauth;
  if (login?.expiresAt && login.expiresAt <= Date.now()) throw loginExpired("Claude Code's login", "claude");
  if (login?.accessToken) return { CLAUDE_CODE_OAUTH_TOKEN: login.accessToken };
  const { primaryApiKey } = readSettings(accountSchema, join(chosenFolder || homedir(), ".claude.json"));
  if (primaryApiKey) return { ANTHROPIC_API_KEY: primaryApiKey };
  throw new Fault(
    "setup.agent",
    "Claude Code is not signed in: run `claude auth login`, or set ANTHROPIC_API_KEY, then retry.",
  );
}

/** Where Claude Code keeps its login on macOS. */
function inKeychain(chosenFolder: string | undefined): z.infer<typeof loginSchema>["claudeAiOauth"] {
  if (process.platform !== "darwin") return null;
  const suffix = chosenFolder ? `-${createHash("sha256").update(chosenFolder).digest("hex").slice(0, 8)}` : "";
  const args = ["find-generic-password", "-a", userInfo().username, "-w", "-s", `Claude Code-credentials${suffix}`];
  try {
    return loginSchema.parse(JSON.parse(execaSync("security", args, { timeout: 5000 }).stdout)).claudeAiOauth;
  } catch {
    return null;
  }
}

function helperNotRun(): Fault {
  return new Fault(
    "setup.agent",
    'Claude Code gets its key from an apiKeyHelper, which Countersign does not run: put ANTHROPIC_API_KEY in the agent\'s "env" in runner.json.',
  );
}
