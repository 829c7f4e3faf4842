import { layFiles } from "../files";
import type { Placement } from "../launch";
import type { Preset, Program } from "../presets";
import { modelAccess } from "./model-access";

export const claude: Preset = {
  command: "claude-agent-acp",
  package: "@agentclientprotocol/claude-agent-acp",
  adapts: "claude",
  access: modelAccess,
  prepare,
};

const switches = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  // Otherwise an `@path` in a request would pull that file into the prompt.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  ENABLE_CLAUDEAI_MCP_SERVERS: "false",
  // Our tools are few, and are the only way to finish, so the model should not have to search for them.
  ENABLE_TOOL_SEARCH: "false",
  // On a busy machine the first turn would start without them.
  CLAUDE_CODE_MCP_STARTUP_WAIT_MS: "30000",
};

const options = {
  // With these two, no hook, plugin or MCP server is loaded from any file.
  settingSources: [],
  strictMcpConfig: true,
  // A list of what is allowed, since releases add tools that reach the web or start other agents.
  tools: ["Bash", "Edit", "Glob", "Grep", "Read", "Write"],
  // Otherwise it asks the model for one.
  title: "Countersign",
};

async function prepare({ agent, home }: Placement): Promise<Program> {
  const { variables, hosts } = modelAccess(agent);
  const folder = await layFiles(home, ".claude", { "settings.json": "{}" });
  return {
    args: [],
    env: {
      ...agent.config.env,
      ...variables,
      ...switches,
      CLAUDE_CONFIG_DIR: folder,
      CLAUDE_CODE_TMPDIR: `${home}/tmp`,
    },
    hosts,
    // Left to itself it starts in "auto", which asks a model about each action.
    dialect: { hasModel: true, meta: { claudeCode: { options } }, mode: "default", revisesUsage: true },
  };
}
