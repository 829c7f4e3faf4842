import { delimiter, join } from "node:path";
import { getTextContent, LLMock } from "@copilotkit/aimock";
import { packageRoot } from "../../../lib/config/package-root";

/** What the model does in answer to one prompt: each tool call in order, one a request, and then its text. */
export interface ModelTurn {
  /** Text that the latest prompt must contain. */
  when?: string;
  /** A tool that must be on offer, such as `submit_verdict`, which tells the roles apart. */
  offered?: string;
  /** OpenCode's own tools (`write`, `edit`, `read`, `bash`) or ours, by their plain names. */
  calls?: { tool: string; input?: object }[];
  text?: string;
}

export interface ModelRequest {
  /** The latest prompt. */
  prompt: string;
  /** Every prompt of the session, oldest first. */
  prompts: string[];
  tools: string[];
  /** What the tools have answered since the latest prompt. */
  results: string[];
}

const ourPrefix = "countersign_";

/**
 * Starts a stand-in for a model, on loopback. The first turn that matches a request answers it, and a `running`
 * answer from one of our tools is followed with `wait_for_result`. `turns` may be added to at any time.
 * `agent` is the runner.json entry of a real OpenCode, the one in node_modules, that uses this model.
 */
export async function startModelStandIn(turns: ModelTurn[] = []) {
  const requests: ModelRequest[] = [];
  const mock = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 4000 });
  mock.on({ predicate: () => true }, (raw) => {
    const { request, callsMade } = readRequest(raw);
    requests.push(request);
    const { prompt, tools, results } = request;
    const turn = turns.find(({ when = "", offered }) => prompt.includes(when) && (!offered || tools.includes(offered)));
    const isRunning = /"status":"running"/.test(results.at(-1) ?? "");
    const call = isRunning ? { tool: "wait_for_result" } : turn?.calls?.[callsMade];
    if (!call) return { content: turn ? (turn.text ?? "Done.") : "The stand-in has no turn for this prompt." };
    const isOurs = raw.tools?.some((tool) => tool.function.name === ourPrefix + call.tool);
    return {
      toolCalls: [{ name: isOurs ? ourPrefix + call.tool : call.tool, arguments: JSON.stringify(call.input ?? {}) }],
    };
  });
  const url = await mock.start();
  const provider = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${url}/v1`, apiKey: "dummy-key-for-the-stand-in" },
    models: { scripted: {} },
  };
  const agent = {
    preset: "opencode",
    model: "stand-in/scripted",
    env: {
      PATH: [join(packageRoot, "node_modules", ".bin"), process.env.PATH].join(delimiter),
      OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider: { "stand-in": provider } }),
    },
  };
  return { agent, provider, turns, requests, mock, stop: () => mock.stop() };
}

function readRequest({ messages, tools = [] }) {
  const textsOf = (list, role) => list.flatMap((one) => (one.role === role ? (getTextContent(one.content) ?? "") : []));
  const plain = (tool) => tool.function.name.replace(ourPrefix, "");
  const thisTurn = messages.slice(messages.findLastIndex(({ role }) => role === "user"));
  const prompts = textsOf(messages, "user");
  const calls = thisTurn.flatMap((message) => message.tool_calls ?? []).map(plain);
  return {
    request: { prompt: prompts.at(-1) ?? "", prompts, tools: tools.map(plain), results: textsOf(thisTurn, "tool") },
    callsMade: calls.filter((name) => name !== "wait_for_result").length,
  };
}
