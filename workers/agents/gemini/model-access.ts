import { homedir } from "node:os";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { z } from "zod";
import { Fault } from "@/lib/domain/reasons";
import type { Agent } from "../catalog";
import { hostOf, pick, readSettings, readText, type Variables } from "../user-settings";

const settingsSchema = z.object({
  model: z.object({ name: z.string().optional() }).optional(),
  security: z.object({ auth: z.object({ selectedType: z.string().optional() }).optional() }).optional(),
});
const loginSchema = z.looseObject({ refresh_token: z.string().nullish() });

/** How Gemini CLI signs in, by its own name for that, and all that it needs for it. */
interface SignIn {
  method: string;
  /** Its `oauth_creds.json`. */
  login?: object;
  variables: Record<string, string>;
  hosts: string[];
}

const projectNames = ["GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_PROJECT_ID", "GOOGLE_CLOUD_LOCATION"];

export function modelAccess({ config, model }: Agent): SignIn & { model?: string } {
  const home = config.env.GEMINI_CLI_HOME || process.env.GEMINI_CLI_HOME || homedir();
  const settings = readSettings(settingsSchema, join(home, ".gemini", "settings.json"));
  const saved = parseEnv(readText(join(home, ".gemini", ".env")) || readText(join(home, ".env")));
  const all: Variables = { ...saved, ...process.env, ...config.env };
  const method = methodIn(config.env) ?? settings.security?.auth?.selectedType ?? methodIn(all) ?? "oauth-personal";
  const chosen = { model: model || all.GEMINI_MODEL || settings.model?.name };
  if (method === "oauth-personal") return { ...chosen, ...withGoogle(home, all) };
  return { ...chosen, ...(method === "vertex-ai" ? withVertex(all, config.env) : withKey(all)) };
}

function methodIn(variables: Variables): string | undefined {
  if (variables.GOOGLE_GENAI_USE_VERTEXAI === "true") return "vertex-ai";
  return variables.GEMINI_API_KEY ? "gemini-api-key" : undefined;
}

/** The refresh token goes along: an access token lasts an hour, and Google does not retire one that was used. */
function withGoogle(home: string, all: Variables): SignIn {
  const login = readSettings(loginSchema, join(home, ".gemini", "oauth_creds.json"));
  if (!login.refresh_token) {
    const fix = "run `gemini` and sign in with Google, or set GEMINI_API_KEY";
    throw new Fault("setup.agent", `Gemini CLI is not signed in: ${fix}, then retry.`);
  }
  const hosts = ["cloudcode-pa.googleapis.com:443", "oauth2.googleapis.com:443"];
  return { method: "oauth-personal", login, variables: pick(all, projectNames), hosts };
}

function withKey(all: Variables): SignIn {
  if (!all.GEMINI_API_KEY) throw keyMissing("GEMINI_API_KEY");
  return {
    method: "gemini-api-key",
    variables: pick(all, ["GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL"]),
    hosts: [hostOf(all.GOOGLE_GEMINI_BASE_URL || "https://generativelanguage.googleapis.com")],
  };
}

/** A cloud account's general credentials open far more than a model, so only runner.json can hand those over. */
function withVertex(all: Variables, configured: Variables): SignIn {
  if (!all.GOOGLE_API_KEY && !configured.GOOGLE_APPLICATION_CREDENTIALS) throw keyMissing("GOOGLE_API_KEY");
  return {
    method: "vertex-ai",
    variables: pick(all, ["GOOGLE_API_KEY", "GOOGLE_VERTEX_BASE_URL", ...projectNames]),
    hosts: [hostOf(all.GOOGLE_VERTEX_BASE_URL || "https://aiplatform.googleapis.com")],
  };
}

function keyMissing(name: string): Fault {
  const fix = `put ${name} in ~/.gemini/.env or in the agent's "env" in runner.json`;
  return new Fault("setup.agent", `Gemini CLI's key was not found, and one in a keychain is not read: ${fix}.`);
}
