// Carries MCP between stdio and the session's tool server, for agents that do not speak MCP over HTTP.
import { createInterface } from "node:readline";
import { postMessage } from "./post-message";

const [url = ""] = process.argv.slice(2);
const headers = { authorization: `Bearer ${process.env.COUNTERSIGN_TOOL_TOKEN}` };

createInterface({ input: process.stdin }).on("line", async (line: string): Promise<void> => {
  if (line.trim() === "") return;
  const answer = await postMessage(url, headers, line).catch((error: Error) => failure(line, error));
  if (answer) process.stdout.write(`${answer}\n`);
});

function failure(line: string, { message }: Error): string {
  const { id }: { id?: unknown } = JSON.parse(line);
  return id === undefined ? "" : JSON.stringify({ jsonrpc: "2.0", id, error: { code: -32603, message } });
}
