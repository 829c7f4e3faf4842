import type { Command } from "commander";
import { type ServerOptions, withServerOptions } from "./client/options";

const EXAMPLE = `
In your assistant's MCP settings:
  { "command": "countersign", "args": ["mcp"], "env": { "COUNTERSIGN_TOKEN": "cs_..." } }`;

export function addMcpCommands(program: Command): void {
  withServerOptions(program.command("mcp"))
    .description("let your assistant request tasks, follow them and read their evidence, over stdio; it cannot decide")
    .addHelpText("after", EXAMPLE)
    .action(async (options: ServerOptions) => (await import("./mcp/serve")).serveTools(options));
}
