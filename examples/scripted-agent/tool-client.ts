import { spawn } from "node:child_process";
import type { McpServer, McpServerHttp, McpServerStdio } from "@agentclientprotocol/sdk";
import { postMessage } from "@/workers/agents/mcp/post-message";
import { encode, type Message, receive, send } from "./rpc";

export interface ToolClient {
  names: string[];
  /** Resolves to the answer's text. */
  call(name: string, input: unknown): Promise<string>;
}

/** Resolves to the answer, or to nothing for a notification. */
type Transport = (message: Message) => Promise<Message | undefined>;

export async function connectTools(server: McpServer): Promise<ToolClient> {
  const transport = "command" in server ? overStdio(server) : overHttp(server as McpServerHttp);
  let lastId = 0;
  async function request<Result>(method: string, params: object): Promise<Result> {
    const answer = await transport({ id: ++lastId, method, params });
    if (answer?.error) throw new Error(answer.error.message);
    return answer?.result as Result;
  }

  const clientInfo = { name: "scripted-agent", version: "1" };
  await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  await transport({ method: "notifications/initialized" });
  const { tools } = await request<{ tools: { name: string }[] }>("tools/list", {});
  return {
    names: tools.map(({ name }) => name),
    async call(name: string, input: unknown): Promise<string> {
      const { content } = await request<{ content: { text: string }[] }>("tools/call", { name, arguments: input });
      return content.map(({ text }) => text).join("");
    },
  };
}

function overHttp({ url, headers }: McpServerHttp): Transport {
  return async (message) => {
    const answer = await postMessage(url, toRecord(headers), encode(message));
    return answer ? JSON.parse(answer) : undefined;
  };
}

/** The server gets no variables but its own, as with the strictest of real clients. */
function overStdio({ command, args, env }: McpServerStdio): Transport {
  const server = spawn(command, args, { env: toRecord(env) as NodeJS.ProcessEnv, stdio: ["pipe", "pipe", "inherit"] });
  const waiting = new Map<Message["id"], (answer: Message) => void>();
  receive(server.stdout, (answer) => waiting.get(answer.id)?.(answer));
  return async (message) => {
    send(server.stdin, message);
    return message.id === undefined ? undefined : new Promise<Message>((resolve) => waiting.set(message.id, resolve));
  };
}

function toRecord(pairs: { name: string; value: string }[]): Record<string, string> {
  return Object.fromEntries(pairs.map(({ name, value }) => [name, value]));
}
