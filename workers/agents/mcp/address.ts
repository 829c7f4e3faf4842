import type { McpServer } from "@agentclientprotocol/sdk";
import { programPath } from "@/lib/config/package-root";

export interface ToolAddress {
  port: number;
  token: string;
}

export const serverName = "countersign";

/** The token travels in a header or a variable, and never in arguments, which other users can list. */
export function mcpServerFor({ port, token }: ToolAddress, transport: "http" | "stdio"): McpServer {
  const url = `http://127.0.0.1:${port}/mcp`;
  return transport === "http"
    ? { type: "http", name: serverName, url, headers: [{ name: "Authorization", value: `Bearer ${token}` }] }
    : {
        name: serverName,
        command: process.execPath,
        args: [programPath("mcp-bridge"), url],
        env: [{ name: "COUNTERSIGN_TOOL_TOKEN", value: token }],
      };
}
