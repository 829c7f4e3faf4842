import type { Readable, Writable } from "node:stream";
import type { AnyMessage, Stream } from "@agentclientprotocol/sdk";
import { lines } from "./lines";

interface Listener {
  onMessage(): void;
  onStrayLine(line: string): void;
}

/** Like the library's `ndJsonStream`, which answers a banner with a protocol error and does not let us log it. */
export function wire({ stdin, stdout }: { stdin: Writable; stdout: Readable }, listener: Listener): Stream {
  // A program that is gone is reported by its exit, not by the write that found out.
  stdin.on("error", () => {});
  const incoming = messages(stdout, listener);
  return {
    writable: new WritableStream({ write: (message) => void stdin.write(`${JSON.stringify(message)}\n`) }),
    readable: new ReadableStream({
      async pull(controller): Promise<void> {
        const { done, value } = await incoming.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
    }),
  };
}

async function* messages(stdout: Readable, listener: Listener): AsyncGenerator<AnyMessage> {
  for await (const line of lines(stdout)) {
    const message = parseMessage(line);
    if (message) {
      listener.onMessage();
      yield message;
    } else if (line.trim() !== "") {
      listener.onStrayLine(line);
    }
  }
}

function parseMessage(line: string): AnyMessage | null {
  try {
    const value = JSON.parse(line);
    return value.jsonrpc === "2.0" ? value : null;
  } catch {
    return null;
  }
}
