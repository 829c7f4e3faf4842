import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { StringDecoder } from "node:string_decoder";
import type { Setup } from "./call";

/** One running Client.java. */
export class Client {
  builds = 0;
  /** False if it cannot run on this JDK, which is older than 11, or with this Gradle. */
  readonly works: Promise<boolean>;
  readonly process: ChildProcessWithoutNullStreams;
  readonly #lines: AsyncIterator<string>;

  constructor({ cwd, env, jvmOptions, lib }: Setup) {
    const { COUNTERSIGN_JDK = "", COUNTERSIGN_STAND_IN = "" } = env;
    const args = [...jvmOptions, join(COUNTERSIGN_STAND_IN, "Client.java"), lib];
    this.process = spawn(join(COUNTERSIGN_JDK, "bin", "java"), args, { cwd, env: env as NodeJS.ProcessEnv });
    for (const emitter of [this.process, this.process.stdin]) emitter.on("error", () => {});
    this.process.stderr.resume();
    this.#lines = createInterface({ input: this.process.stdout })[Symbol.asyncIterator]();
    this.works = this.#lines.next().then(({ value }) => value === "ready");
  }

  get alive(): boolean {
    return this.process.exitCode === null && this.process.signalCode === null;
  }

  /** Returns the exit code. */
  async build(args: string[], onOutput: (text: string) => void): Promise<number> {
    this.builds++;
    const decoder = new StringDecoder();
    this.process.stdin.write(`${Buffer.from(args.join("\0")).toString("base64")}\n`);
    for (let next = await this.#lines.next(); !next.done; next = await this.#lines.next()) {
      const [kind, value = ""] = next.value.split(" ");
      if (kind === "exit") return Number(value);
      if (kind === "output") onOutput(decoder.write(Buffer.from(value, "base64")));
    }
    onOutput("\nGradle's client ended before the build did.\n");
    return 128;
  }
}
