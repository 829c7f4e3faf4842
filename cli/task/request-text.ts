import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { Fault } from "@/lib/domain/reasons";

/** Above the longest request, in any script. */
const MOST_BYTES = 2 ** 19;

export async function readRequest(words: string[], file?: string): Promise<string> {
  const typed = words.join(" ");
  if (typed && file) throw new Fault("input.request", "Give the request in words or with --file, not both.");
  if (typed && typed !== "-") return typed;
  if (!typed && !file && process.stdin.isTTY) {
    throw new Fault("input.request", "Say what should change: in words, with --file, or on standard input.");
  }
  const isFile = file !== undefined && file !== "-";
  const name = isFile ? file : "Standard input";
  const bytes = await firstBytes(isFile ? createReadStream(file) : process.stdin).catch(({ code }) => {
    throw new Fault("input.file", `${name} cannot be read (${code}); check its path and permissions.`);
  });
  if (bytes.length > MOST_BYTES) throw new Fault("limit.request", `${name} is longer than 100,000 characters.`);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Fault("input.file", `${name} is not UTF-8 text; save it as that.`);
  return bytes.toString();
}

async function firstBytes(stream: AsyncIterable<Buffer>): Promise<Buffer> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of stream) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > MOST_BYTES) break;
  }
  return bytes;
}
