// The runner's side of the stand-in for `java`.
import type { Duplex } from "node:stream";
import { endOfCall, parseCall } from "./call";
import { Client } from "./client";

/** Gradle's client was not made to live long, and keeps a little of each build. */
const maxBuilds = 50;

let current: { key: string; client: Client } | undefined;

export function clientPid(): number | undefined {
  return current?.client.alive ? current.client.process.pid : undefined;
}

/** Answers each call, until the channel closes. */
export async function serveCalls(channel: Duplex, onOutput: (text: string) => void): Promise<void> {
  let pending = "";
  channel.on("error", () => {});
  for await (const text of channel.setEncoding("utf8")) {
    const calls = (pending + text).split(`\0${endOfCall}\0`);
    pending = calls.pop() ?? "";
    for (const call of calls) channel.write(`${await answer(call.split("\0"), onOutput)}\n`);
  }
}

async function answer(words: string[], onOutput: (text: string) => void): Promise<number | "decline"> {
  const call = parseCall(words);
  if (!call) return "decline";
  const key = JSON.stringify(call.setup);
  if (current?.key !== key || isSpent(current.client)) {
    current?.client.process.kill("SIGKILL");
    current = { key, client: new Client(call.setup) };
  }
  return (await current.client.works) ? current.client.build(call.args, onOutput) : "decline";
}

/** One that never worked is kept, so that it is not tried for every build. */
function isSpent({ alive, builds }: Client): boolean {
  return alive ? builds >= maxBuilds : builds > 0;
}
