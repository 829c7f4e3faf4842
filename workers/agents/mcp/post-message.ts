import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";

/** Sends one MCP message and returns the answer, which is empty for a notification. `fetch` is slower to load. */
export async function postMessage(url: string, headers: Record<string, string>, message: string): Promise<string> {
  const sent = request(url, {
    method: "POST",
    headers: { ...headers, "content-type": "application/json", accept: "application/json, text/event-stream" },
  }).end(message);
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  const body = await text(response);
  if (response.statusCode === 200 || response.statusCode === 202) return body;
  throw new Error(`The tool server answered ${response.statusCode}: ${body}`);
}
