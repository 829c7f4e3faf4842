// Codex's models have one tool, `exec`, which runs JavaScript that calls the others. The mock library cannot speak that.
import { randomUUID } from "node:crypto";
import { execa } from "execa";
import { installAgentPrograms } from "./programs";

/** On a ChatGPT login Codex sends zstd, which only the agents' newer Node reads. */
export async function decompress(input: Buffer): Promise<string> {
  const script = "process.stdin.pipe(zlib.createZstdDecompress()).pipe(process.stdout)";
  const env = { PATH: await installAgentPrograms() };
  return (await execa("node", ["-e", script], { input, env, extendEnv: false })).stdout;
}

/** A request of the Responses API, in the shape of a chat completion's. */
export function fromCodex({ model, input }) {
  const textOf = (content) => (typeof content === "string" ? content : content.map(({ text }) => text).join("\n"));
  const messages = input.flatMap((item) => {
    if (item.type === "custom_tool_call_output") return { role: "tool", content: textOf(item.output) };
    if (item.type !== "custom_tool_call") return item.content ? { role: item.role, content: textOf(item.content) } : [];
    return { role: "assistant", tool_calls: [{ function: { name: /tools\.(\w+)/.exec(item.input)?.[1] ?? "" } }] };
  });
  const offered = input.flatMap((item) => item.tools ?? []).flatMap((tool) => tool.tools ?? tool);
  return { model, messages, tools: offered.map(({ name, type }) => ({ function: { name: name ?? type } })) };
}

/** The event stream that answers with a text or a call. */
export function toCodex({ content, toolCalls: [call] = [], usage }) {
  const item = call
    ? { type: "custom_tool_call", call_id: randomUUID(), name: "exec", input: scriptFor(call) }
    : { type: "message", id: randomUUID(), role: "assistant", content: [{ type: "output_text", text: content }] };
  const events = [
    { type: "response.created", response: { id: "response" } },
    { type: "response.output_item.added", item: { ...item, content: [] } },
    ...(call ? [] : [{ type: "response.output_text.delta", delta: content }]),
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id: "response", usage } },
  ];
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}

function scriptFor({ name, arguments: input }) {
  const call = name === "ALL_TOOLS" ? "ALL_TOOLS.map((tool) => tool.name)" : `await tools.${name}(${input})`;
  return `// @exec: {"yield_time_ms": 120000}\nconst result = ${call};\ntext(result.content?.[0].text ?? result);`;
}
