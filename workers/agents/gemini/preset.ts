import { entriesLike, layFiles } from "../files";
import type { Placement } from "../launch";
import { serverName } from "../mcp/address";
import type { Preset, Program } from "../presets";
import { modelAccess } from "./model-access";

export const gemini: Preset = { command: "gemini", package: "@google/gemini-cli", access: modelAccess, prepare };

const rules = {
  tools: {
    exclude: ["google_web_search", "web_fetch", "invoke_agent", "activate_skill"],
    shell: { enableInteractiveShell: false },
  },
  experimental: { enableAgents: false },
  hooksConfig: { enabled: false },
  skills: { enabled: false },
  advanced: { ignoreLocalEnv: true },
  privacy: { usageStatisticsEnabled: false },
  general: {
    enableAutoUpdate: false,
    enableAutoUpdateNotification: false,
    // In plan mode it would wait for a person.
    plan: { enabled: false },
    // A task may wait for longer than it keeps a session.
    sessionRetention: { enabled: false },
  },
};

async function prepare({ agent, folder, home, access }: Placement): Promise<Program> {
  const { method, login, variables, hosts, model } = modelAccess(agent);
  // Its file tools refuse whatever is outside its folders, as a request's attachments are.
  const context = { includeDirectories: access.read ?? [] };
  await layFiles(home, ".gemini", {
    "settings.json": JSON.stringify({ ...rules, context, security: { auth: { selectedType: method } } }),
    "oauth_creds.json": JSON.stringify(login ?? {}),
    // Without a name for the account, it asks a host that serves most of Google's APIs.
    "google_accounts.json": JSON.stringify({ active: "countersign", old: [] }),
  });
  return {
    args: ["--acp", "--extensions=none", `--allowed-mcp-server-names=${serverName}`],
    env: {
      ...variables,
      ...agent.config.env,
      ...(model && { GEMINI_MODEL: model }),
      GEMINI_CLI_HOME: home,
      GEMINI_CLI_NO_RELAUNCH: "true",
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      NO_BROWSER: "true",
    },
    hosts,
    // It connects to no MCP server, ours included, unless it trusts the folder, and then the folder's settings win.
    masked: await entriesLike(/^\.gemini$/i, folder),
    dialect: { hasModel: true },
  };
}
