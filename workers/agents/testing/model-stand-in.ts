import { once } from "node:events";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { getTextContent, LLMock } from "@copilotkit/aimock";
import { packageRoot } from "../../../lib/config/package-root";
import { decompress, fromCodex, toCodex } from "./codex-wire";
import { callAmong, ourPrefix } from "./tool-names";

/** What the model does in answer to one prompt: each tool call in order, one a request, and then its text. */
export interface ModelTurn {
  /** Text that the latest prompt must contain. */
  when?: string;
  /** A tool that must be on offer, such as `submit_verdict`, which tells the roles apart. Codex does not show them. */
  offered?: string;
  /** Ours, by their plain names; `write` and `bash`, with OpenCode's input; or a program's own. */
  calls?: { tool: string; input?: object }[];
  text?: string;
}

export interface ModelRequest {
  model: string;
  /** The latest prompt. */
  prompt: string;
  /** Every prompt of the session, oldest first. */
  prompts: string[];
  tools: string[];
  /** What the tools have answered since the latest prompt. */
  results: string[];
  /** What the answer said that it cost. */
  tokens: number;
}

/** What programs add to a conversation in the user's name. */
const asides = /<(system-reminder|environment_context|session_context)>.*?<\/\1>/gs;

/**
 * Starts a stand-in for a model, on loopback. The first turn that matches a request answers it, and a `running`
 * answer from one of our tools is followed with `wait_for_result`. `turns` may be added to at any time.
 * `agent` is the runner.json entry of a real OpenCode, the one in node_modules, that uses this model.
 */
export async function startModelStandIn(turns: ModelTurn[] = []) {
  const requests: ModelRequest[] = [];
  /** Every request as it came, headers and all. */
  const heard: string[] = [];
  let refusal: { status: number; message: string } | null = null;

  function answer(raw) {
    const { request, callsMade } = readRequest(raw);
    // Codex asks for one on the side, and quotes the prompt.
    if (request.prompt.startsWith("Your task is to generate a very short title")) {
      return { usage: usageOf(20), content: '{"title":"A title"}' };
    }
    requests.push(request);
    const { prompt, tools, results, tokens } = request;
    const usage = usageOf(tokens);
    const turn = turns.find(({ when = "", offered }) => prompt.includes(when) && (!offered || tools.includes(offered)));
    const isRunning = /"status\\?":\\?"running/.test(results.at(-1) ?? "");
    const call = isRunning ? { tool: "wait_for_result" } : turn?.calls?.[callsMade];
    if (!call) return { usage, content: turn ? (turn.text ?? "Done.") : "The stand-in has no turn for this prompt." };
    return { usage, toolCalls: [callAmong(raw.tools?.map((tool) => tool.function.name) ?? [], call)] };
  }

  const mock = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 4000 }).on({ predicate: () => true }, answer);
  await mock.start();
  const front = createServer(async (request, response) => {
    const sent = await buffer(request);
    // Codex falls back from a WebSocket on this status.
    if (request.method !== "POST") return response.writeHead(request.headers.upgrade ? 426 : 404).end();
    const body = request.headers["content-encoding"] === "zstd" ? await decompress(sent) : sent.toString();
    heard.push(`${request.url} ${JSON.stringify(request.headers)} ${body}`);
    const reply = (status, type, text) => response.writeHead(status, { "content-type": type }).end(text);
    if (refusal) return reply(refusal.status, "application/json", JSON.stringify({ error: refusal }));
    if (request.url?.endsWith("/responses"))
      return reply(200, "text/event-stream", toCodex(answer(fromCodex(JSON.parse(body)))));
    const mocked = await fetch(mock.url + request.url, { method: "POST", body });
    reply(mocked.status, mocked.headers.get("content-type"), await mocked.text());
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${front.address().port}`;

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
  return {
    ...{ agent, provider, url, turns, requests, heard, mock },
    refuse(status: number, message: string) {
      refusal = { status, message };
    },
    stop() {
      front.close().closeAllConnections();
      return mock.stop();
    },
  };
}

function readRequest({ model, messages: all, tools = [] }) {
  const messages = all
    .map((message) => ({ ...message, text: (getTextContent(message.content) ?? "").replace(asides, "").trim() }))
    .filter(({ role, text }) => role !== "user" || text !== "");
  const textsOf = (list, role) => list.flatMap((message) => (message.role === role ? message.text : []));
  const plain = (tool) => tool.function.name.replace(ourPrefix, "");
  const thisTurn = messages.slice(messages.findLastIndex(({ role }) => role === "user"));
  const prompts = textsOf(messages, "user");
  const calls = thisTurn.flatMap((message) => message.tool_calls ?? []).map(plain);
  const [prompt = "", results, tokens] = [prompts.at(-1), textsOf(thisTurn, "tool"), 1000 + 100 * messages.length];
  return {
    request: { model, prompt, prompts, tools: tools.map(plain), results, tokens },
    callsMade: calls.filter((name) => name !== "wait_for_result").length,
  };
}

/** In the words of each API. */
function usageOf(total: number) {
  const [read, written] = [total - 10, 10];
  return {
    ...{ prompt_tokens: read, completion_tokens: written, total_tokens: total },
    ...{ input_tokens: read, output_tokens: written },
    ...{ promptTokenCount: read, candidatesTokenCount: written, totalTokenCount: total },
  };
}
