import { stringify } from "smol-toml";
import { z } from "zod";
import { layFiles } from "../files";
import type { Placement } from "../launch";
import type { Preset, Program } from "../presets";
import { modelAccess } from "./model-access";

export const codex: Preset = {
  command: "codex-acp",
  package: "@agentclientprotocol/codex-acp",
  adapts: "codex",
  // It declares none, and imports zstd.
  oldestNode: "22.15",
  access: modelAccess,
  prepare,
};

const featuresOff = [
  ...["hooks", "plugins", "apps", "tool_suggest", "skill_mcp_dependency_install"],
  ...["multi_agent", "goals", "browser_use", "computer_use", "image_generation"],
  // It writes the environment, keys and all, to a file.
  "shell_snapshot",
  // Otherwise a host that cannot be reached is tried for ever, and never named.
  "unbounded_connection_retries",
];

const rules = {
  web_search: "disabled",
  agents: { enabled: false },
  features: Object.fromEntries(featuresOff.map((name) => [name, false])),
  // The prompt has the repository's guidance, as it is at the base commit.
  project_doc_max_bytes: 0,
  skills: { include_instructions: false },
  // Waits for our tools. On a busy machine the first turn would start without them.
  mcp_optional_startup_grace_ms: 0,
  cli_auth_credentials_store: "file",
  check_for_update_on_startup: false,
  analytics: { enabled: false },
  feedback: { enabled: false },
};

const systemError = z.object({
  _meta: z.object({ codex: z.object({ threadStatus: z.object({ type: z.literal("systemError") }) }) }),
});

async function prepare({ agent, folder, home }: Placement): Promise<Program> {
  const { settings, login, variables, hosts } = modelAccess(agent);
  // The adapter trusts a folder unless it is told not to, and Codex would then load the repository's own settings.
  const projects = { [folder]: { trust_level: "untrusted" } };
  const settingsFolder = await layFiles(home, ".codex", {
    "config.toml": stringify({ ...settings, ...rules, projects }),
    "auth.json": JSON.stringify(login),
  });
  return {
    args: [],
    // Its own sandbox is not needed inside ours.
    env: { ...variables, ...agent.config.env, CODEX_HOME: settingsFolder, INITIAL_AGENT_MODE: "agent-full-access" },
    hosts,
    dialect: { hasModel: true, meansFailure: (update) => systemError.safeParse(update).success },
  };
}
