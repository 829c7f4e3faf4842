import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { tool } from "../tools";
import { serveTools } from "./server";

const schema = z.object({ note: z.string().transform((note) => note.trim()), tags: z.array(z.string()).default([]) });
const echo = tool("echo", "Echoes.", schema, async (input) => ({ status: "ok", reasons: [], ...input }));

async function connect({ port }, token) {
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`http://127.0.0.1:${port}/mcp`), { requestInit }));
  return client;
}

test("the protocol's own client sees the input side of a schema, and gets the answer as JSON text", async () => {
  const server = await serveTools([echo]);
  onTestFinished(server.close);
  const client = await connect(server, server.token);

  expect((await client.listTools()).tools).toMatchObject([{ name: "echo", inputSchema: { required: ["note"] } }]);
  const { content } = await client.callTool({ name: "echo", arguments: { note: " hi " } });
  expect(JSON.parse(content[0].text)).toEqual({ status: "ok", reasons: [], note: "hi", tags: [] });
});

test("one session's token does not open another's tools, and a closed server answers nobody", async () => {
  const [mine, other] = await Promise.all([serveTools([echo]), serveTools([echo])]);
  await expect(connect(other, mine.token)).rejects.toMatchObject({ code: 401 });
  const client = await connect(mine, mine.token);
  await Promise.all([mine.close(), other.close()]);
  await expect(client.listTools()).rejects.toThrow("fetch failed");
});
