import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Tool } from "../tools";
import { serverName, type ToolAddress } from "./address";

export interface ToolServer extends ToolAddress {
  close(): Promise<void>;
}

/** Serves one session's tools, on a port of its own, to whoever holds its token. */
export async function serveTools(tools: Tool[]): Promise<ToolServer> {
  const token = randomBytes(32).toString("hex");
  const listing = tools.map(({ name, description, schema }) => ({
    name,
    description,
    inputSchema: { ...z.toJSONSchema(schema, { io: "input" }), type: "object" },
  }));
  const http = createServer((request, response) => {
    if (!holdsToken(request, token)) response.writeHead(401).end();
    else if (request.method !== "POST") response.writeHead(405, { allow: "POST" }).end();
    else answer(mcpServer(tools, listing), request, response).catch(() => response.destroy());
  });
  // Closing an idle connection could race with the agent's next call on it.
  http.keepAliveTimeout = 0;
  await once(http.listen(0, "127.0.0.1"), "listening");
  return {
    port: (http.address() as AddressInfo).port,
    token,
    async close(): Promise<void> {
      const closed = once(http.close(), "close");
      http.closeAllConnections();
      await closed;
    },
  };
}

function holdsToken(request: IncomingMessage, token: string): boolean {
  const given = Buffer.from(request.headers.authorization ?? "");
  const expected = Buffer.from(`Bearer ${token}`);
  return given.length === expected.length && timingSafeEqual(given, expected);
}

/** The library's stateless mode takes a server and a transport for each request. */
async function answer(server: Server, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
  response.on("close", () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response);
}

/** The low-level server, because the high-level one would reject bad input itself, in a shape that is not ours. */
function mcpServer(tools: Tool[], listing: object[]): Server {
  const server = new Server({ name: serverName, version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listing }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, `${params.name} is not one of your tools.`);
    return { content: [{ type: "text", text: JSON.stringify(await tool.run(params.arguments ?? {})) }] };
  });
  return server;
}
