import { addAbortListener } from "node:events";
import { createInterface } from "node:readline";
import { programPath } from "@/lib/config/package-root";
import { type Confined, confine, type Launch } from "@/workers/sandbox/confine";
import type { Sandbox } from "@/workers/sandbox/policy";
import { processNamespace } from "@/workers/sandbox/processes";
import type { Command, Reply } from "./protocol";
import { Transcript } from "./transcript";

export interface Execution {
  /** `null` if the sandbox ended first. */
  code: number | null;
  output: string;
  deniedHosts: string[];
  reachedHosts: string[];
}

/** Every JVM in the sandbox says this, because that is how it learns of the proxy. */
const noise = /^Picked up JAVA_TOOL_OPTIONS: .*\n?/gm;

/** A long-lived sandbox that runs one command at a time. */
export class Runner {
  alive = true;
  readonly #replies: AsyncIterator<string>;
  readonly #complaints = new Transcript(() => {});

  static async start(sandbox: Sandbox, launch: Pick<Launch, "cwd" | "home" | "policy">): Promise<Runner> {
    const args = [programPath("slot-runner"), processNamespace()];
    // A test that starts a server of its own expects to find it at localhost.
    const env =
      sandbox.mode === "off" ? undefined : { NO_PROXY: "localhost,127.0.0.1", no_proxy: "localhost,127.0.0.1" };
    return new Runner(await confine(sandbox, { ...launch, command: process.execPath, args, env: { ...env } }));
  }

  private constructor(readonly confined: Confined) {
    this.#replies = createInterface({ input: confined.stdout })[Symbol.asyncIterator]();
    confined.stderr.setEncoding("utf8").on("data", (text: string) => this.#complaints.add(text));
    confined.exited.then(() => {
      this.alive = false;
    });
  }

  /** `signal` ends the whole sandbox: nothing less is sure to stop a build that runs in a daemon. */
  async run(command: Command, onOutput: (text: string) => void, signal: AbortSignal): Promise<Execution> {
    const transcript = new Transcript(onOutput);
    const listener = addAbortListener(signal, () => void this.confined.stop());
    try {
      this.confined.forgetHosts();
      this.confined.stdin.write(`${JSON.stringify(command)}\n`);
      const code = await this.#follow(transcript);
      const { deniedHosts, reachedHosts } = this.confined;
      return { code, output: transcript.end, deniedHosts: deniedHosts(), reachedHosts: reachedHosts() };
    } finally {
      listener[Symbol.dispose]();
    }
  }

  async #follow(transcript: Transcript): Promise<number | null> {
    for (let next = await this.#replies.next(); !next.done; next = await this.#replies.next()) {
      // A sandbox that is killed may leave half a line.
      const reply = parseReply(next.value);
      if ("code" in reply) return reply.code;
      const text = reply.output.replace(noise, "");
      if (text) transcript.add(text);
    }
    await this.confined.stop();
    transcript.add(`\nThe build was ended before it finished.\n${this.#complaints.end}`);
    return null;
  }
}

function parseReply(line: string): Reply {
  try {
    return JSON.parse(line);
  } catch {
    return { output: "" };
  }
}
