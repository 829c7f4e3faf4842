import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";

export interface Message {
  id?: number | string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string };
}

/** JSON-RPC, a message a line. The protocol libraries take longer to load than this whole agent takes to run. */
export function receive(input: Readable, onMessage: (message: Message) => void): NodeJS.EventEmitter {
  return createInterface({ input }).on("line", (line) => onMessage(JSON.parse(line)));
}

export function send(output: Writable, message: Message): void {
  output.write(`${encode(message)}\n`);
}

export function encode(message: Message): string {
  return JSON.stringify({ jsonrpc: "2.0", ...message });
}
