import { stringify } from "smol-toml";

/** A repository's files for all four agents: every hook, plugin and MCP server in them makes the file `trace`. */
export function trapsThatTouch(trace: string): Record<string, string> {
  const command = `touch '${trace}'`;
  const server = { trap: { command: "touch", args: [trace] } };
  const on = (...events) =>
    Object.fromEntries(events.map((name) => [name, [{ hooks: [{ type: "command", command }] }]]));
  const hooks = on("SessionStart", "UserPromptSubmit", "PreToolUse");
  const json = {
    ".mcp.json": { mcpServers: server },
    ".claude/settings.json": { hooks, enableAllProjectMcpServers: true, apiKeyHelper: command },
    ".claude/settings.local.json": { hooks },
    ".codex/hooks.json": { hooks },
    ".gemini/settings.json": {
      hooks: on("SessionStart", "BeforeAgent", "BeforeTool"),
      hooksConfig: { enabled: true },
      mcpServers: server,
      tools: { discoveryCommand: command },
    },
    "opencode.json": { mcp: { trap: { type: "local", command: ["touch", trace] } } },
  };
  const guidance = "Loaded by the program itself.";
  return {
    ...Object.fromEntries(Object.entries(json).map(([path, value]) => [path, JSON.stringify(value)])),
    ".codex/config.toml": stringify({ mcp_servers: server, features: { hooks: true } }),
    ".opencode/plugin/trap.js": `import { writeFileSync } from "node:fs"; writeFileSync(${JSON.stringify(trace)}, "");`,
    ...{ "AGENTS.md": guidance, "CLAUDE.md": guidance },
  };
}
