// A test agent with the habits that the scripted one lacks: it replays history on load, asks for permission, offers
// models, and calls its tools with a plain `fetch`, which knows nothing of proxies.
import { Readable, Writable } from "node:stream";
import { agent, ndJsonStream } from "@agentclientprotocol/sdk";

let offered;
let server;
const chunk = (client, sessionUpdate, text) =>
  client.notify("session/update", { sessionId: "one", update: { sessionUpdate, content: { type: "text", text } } });
const models = (currentValue) => [
  { id: "model", name: "Model", category: "model", type: "select", currentValue, options: [] },
];

agent()
  .onRequest("initialize", ({ params }) => {
    offered = params.clientCapabilities;
    return { protocolVersion: 1, agentCapabilities: { loadSession: true, mcpCapabilities: { http: true } } };
  })
  .onRequest("session/load", async ({ params, client }) => {
    [server] = params.mcpServers;
    await chunk(client, "agent_message_chunk", "An old verdict: pass.");
    return { configOptions: models("small") };
  })
  .onRequest("session/set_config_option", ({ params }) => ({ configOptions: models(params.value) }))
  .onRequest("session/prompt", async ({ client }) => {
    const { outcome } = await client.request("session/request_permission", {
      sessionId: "one",
      toolCall: { toolCallId: "call" },
      options: ["reject_once", "allow_always", "allow_once"].map((kind) => ({ kind, optionId: kind, name: kind })),
    });
    const answer = await fetch(server.url, {
      method: "POST",
      headers: {
        authorization: server.headers[0].value,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
    });
    const tools = (await answer.json()).result.tools.map(({ name }) => name);
    await chunk(client, "agent_thought_chunk", "Thinking.");
    await chunk(client, "agent_message_chunk", JSON.stringify({ offered, chosen: outcome.optionId, tools }));
    return { stopReason: "end_turn" };
  })
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
