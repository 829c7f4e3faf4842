// A scripted agent, for tests and the sample. It speaks the Agent Client Protocol and plays a script (see script.ts)
// where a real agent would ask a model.
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import type {
  InitializeResponse,
  NewSessionResponse,
  PromptRequest,
  PromptResponse,
  ResumeSessionRequest,
  SessionUpdate,
} from "@agentclientprotocol/sdk";
import { type Memory, recall, remember, takeTurn } from "./memory";
import { type Message, receive, send } from "./rpc";
import type { Role } from "./script";
import { playStep } from "./steps";
import { connectTools, type ToolClient } from "./tool-client";

type Place = Pick<ResumeSessionRequest, "cwd" | "mcpServers">;

const [source, flag] = process.argv.slice(2);
if (!source) {
  console.error("Usage: node scripted-agent.mjs SCRIPT_FILE_OR_FOLDER [--stdio-mcp]");
  process.exit(2);
}
const scriptSource = resolve(source);
const sessions = new Map<string, { memory: Memory; folder: string; tools: ToolClient }>();
let turn = new AbortController();

const handlers: Record<string, (params: never) => unknown> = {
  initialize: (): InitializeResponse => ({
    protocolVersion: 1,
    agentInfo: { name: "scripted-agent", title: "Scripted agent (no model)", version: "1" },
    agentCapabilities: { mcpCapabilities: { http: flag !== "--stdio-mcp" }, sessionCapabilities: { resume: {} } },
  }),
  "session/new": (place: Place) => open({ id: randomUUID(), played: [] }, place),
  "session/resume": (request: ResumeSessionRequest) => open(recall(request.sessionId), request),
  "session/prompt": prompt,
  "session/cancel": () => turn.abort(),
};

receive(process.stdin, answer).on("close", () => process.exit());

async function answer({ id, method = "", params }: Message): Promise<void> {
  const handler = handlers[method];
  let outcome: Message = { error: { code: -32601, message: `Method not found: ${method}` } };
  try {
    if (handler) outcome = { result: await handler(params as never) };
  } catch (error) {
    outcome = { error: { code: -32603, message: (error as Error).message } };
  }
  if (id !== undefined) send(process.stdout, { id, ...outcome });
}

async function open(memory: Memory, { cwd, mcpServers: [server] = [] }: Place): Promise<NewSessionResponse> {
  if (!server) throw new Error("The scripted agent needs an MCP server, whose tools tell it its role.");
  remember(memory);
  sessions.set(memory.id, { memory, folder: cwd, tools: await connectTools(server) });
  return { sessionId: memory.id };
}

async function prompt({ sessionId, prompt: blocks }: PromptRequest): Promise<PromptResponse> {
  const session = sessions.get(sessionId);
  if (!session) throw new Error(`Session ${sessionId} is not open.`);
  turn = new AbortController();
  const { signal } = turn;
  const report = (update: SessionUpdate): void =>
    send(process.stdout, { method: "session/update", params: { sessionId, update } });
  const text = blocks.map((block) => (block.type === "text" ? block.text : "")).join("\n");
  try {
    for (const step of takeTurn(session.memory, scriptSource, roleOf(session.tools), text)?.steps ?? []) {
      signal.throwIfAborted();
      await playStep(step, { ...session, signal, report });
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return { stopReason: signal.aborted ? "cancelled" : "end_turn" };
}

function roleOf({ names }: ToolClient): Role {
  const roles: Record<string, Role> = {
    submit_verdict: "reviewer",
    submit_work: "coder",
    submit_check: "supervisor",
    submit_checkpoint: "predecessor",
    acknowledge_handoff: "successor",
  };
  return names.map((name) => roles[name]).find(Boolean) ?? "planner";
}
