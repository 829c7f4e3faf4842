import {
  type AgentCapabilities,
  type ClientContext,
  type LoadSessionRequest,
  type NewSessionResponse,
  RequestError,
  type SessionConfigOption,
  type SetSessionConfigOptionResponse,
} from "@agentclientprotocol/sdk";
import { z } from "zod";
import { Fault } from "@/lib/domain/reasons";
import type { Agent } from "../catalog";
import { mcpServerFor, type ToolAddress } from "../mcp/address";
import type { Dialect } from "../presets";
import { passes } from "./faults";

export interface Opened {
  id: string;
  /** False for a new session, and so also when the one to resume was gone. */
  resumed: boolean;
  /** Whether the agent says that it can resume sessions at all. */
  resumable: boolean;
  model: string | null;
}

interface Wanted {
  agent: Agent;
  folder: string;
  resume?: string;
  dialect: Dialect;
}

const protocolVersion = 1;

/** How agents named their model before the protocol had options. */
const withModels = z.object({ models: z.object({ currentModelId: z.string() }) });

export async function handshake(peer: ClientContext, wanted: Wanted, tools: ToolAddress): Promise<Opened> {
  const { agent, folder, resume, dialect } = wanted;
  const capabilities = await initialize(peer, agent);
  const place = {
    cwd: folder,
    mcpServers: [mcpServerFor(tools, capabilities.mcpCapabilities?.http ? "http" : "stdio")],
    _meta: dialect.meta,
  };
  const old = resume === undefined ? null : await reopen(peer, capabilities, { ...place, sessionId: resume });
  const session: NewSessionResponse = old ?? (await peer.request("session/new", place));
  if (dialect.mode) await peer.request("session/set_mode", { sessionId: session.sessionId, modeId: dialect.mode });
  return {
    id: session.sessionId,
    resumed: old !== null,
    resumable: canResume(capabilities),
    model: dialect.hasModel ? (agent.model ?? currentModel(session)) : await chooseModel(peer, agent, session),
  };
}

async function initialize(peer: ClientContext, { name }: Agent): Promise<AgentCapabilities> {
  // No file or terminal capability is offered: those would run here, outside the sandbox.
  const answer = await peer.request("initialize", { protocolVersion, clientCapabilities: {} });
  if (answer.protocolVersion === protocolVersion) return answer.agentCapabilities ?? {};
  throw new Fault(
    "setup.agent",
    `The agent "${name}" speaks version ${answer.protocolVersion} of the Agent Client Protocol: use a release of it that speaks version ${protocolVersion}.`,
  );
}

function canResume({ sessionCapabilities, loadSession }: AgentCapabilities): boolean {
  return Boolean(sessionCapabilities?.resume || loadSession);
}

async function reopen(
  peer: ClientContext,
  capabilities: AgentCapabilities,
  request: LoadSessionRequest,
): Promise<NewSessionResponse | null> {
  if (!canResume(capabilities)) return null;
  try {
    const method = capabilities.sessionCapabilities?.resume ? "session/resume" : "session/load";
    return { ...(await peer.request(method, request)), sessionId: request.sessionId };
  } catch (error) {
    // Agents do not agree on the error for a session that is gone, so it is any that is not known to pass.
    if (error instanceof RequestError && !passes(error)) return null;
    throw error;
  }
}

/** Returns the model in use. Where the agent offers no choice, the one in runner.json is only a label. */
async function chooseModel(peer: ClientContext, agent: Agent, session: NewSessionResponse): Promise<string | null> {
  const choice = modelChoice(session.configOptions);
  if (!choice && agent.model !== (agent.config.model ?? null)) {
    throw new Fault(
      "setup.agent",
      `"${agent.name}" names a model, but this agent offers no choice of one: name the agent alone.`,
    );
  }
  if (!choice) return agent.model;
  if (agent.model === null || agent.model === choice.currentValue) return choice.currentValue;
  const changed: SetSessionConfigOptionResponse = await peer.request("session/set_config_option", {
    sessionId: session.sessionId,
    configId: choice.id,
    value: agent.model,
  });
  return modelChoice(changed.configOptions)?.currentValue ?? agent.model;
}

function currentModel(session: NewSessionResponse): string | null {
  const older = withModels.safeParse(session).data?.models.currentModelId;
  return modelChoice(session.configOptions)?.currentValue ?? older ?? null;
}

function modelChoice(options: SessionConfigOption[] | null | undefined): { id: string; currentValue: string } | null {
  const option = options?.find(({ category }) => category === "model");
  return option?.type === "select" ? option : null;
}
