import { delimiter, dirname, join } from "node:path";
import { programPath } from "@/lib/config/package-root";
import { type CommandToolchain, typed } from "@/lib/domain/toolchain";
import type { Bench } from "../driver";
import { Transcript } from "../runner/transcript";
import { javaOptions } from "./java-options";
import { programFolders } from "./programs";
import { passedVariables, writeUserSettings } from "./user/settings";

/** Both variables get their first values inside the sandbox. */
const START = 'export PATH="$1:$PATH" JAVA_TOOL_OPTIONS="$JAVA_TOOL_OPTIONS $2"; shift 2; exec "$@"';

/** The commands of one build, with all that they printed and all the hosts that they asked for. */
export class Session {
  readonly deniedHosts = new Set<string>();
  readonly reachedHosts = new Set<string>();
  readonly temporary: string;
  lastCommand: string[] = [];
  readonly #transcript: Transcript;

  static async open(bench: Bench, toolchain: CommandToolchain): Promise<Session> {
    await writeUserSettings(bench);
    return new Session(bench, toolchain, await programFolders(bench.job, bench.place.tree));
  }

  private constructor(
    readonly bench: Bench,
    readonly toolchain: CommandToolchain,
    private readonly path: string[],
  ) {
    this.temporary = join(bench.place.home, "tmp");
    this.#transcript = new Transcript(bench.job.onOutput);
  }

  get output(): string {
    return this.#transcript.end;
  }

  say(text: string): void {
    this.#transcript.add(`\n${text}\n`);
  }

  /** Runs them in turn until one fails. Gives the last exit code, or null if the sandbox was ended. */
  async run(
    commands: string[][],
    { isSetup = false, announce = commands.length > 1, fill = (word: string) => [word] } = {},
  ): Promise<number | null> {
    const { job, place, runner, deadline, sandbox } = this.bench;
    const java = await javaOptions(place.home);
    // A registry on the runner's own machine is reached through the proxy. Tests keep localhost for their own servers.
    const viaProxy = isSetup && sandbox.mode !== "off" ? { NO_PROXY: "127.0.0.1", no_proxy: "127.0.0.1" } : undefined;
    const env = { ...this.#environment(), ...viaProxy };
    for (const command of commands) {
      this.lastCommand = command.flatMap(fill);
      if (isSetup || announce) this.say(`$ ${typed(this.lastCommand)}`);
      const words = command.map((word) => this.#withFolders(word)).flatMap(fill);
      const argv = ["/bin/sh", "-c", START, "sh", this.path.join(delimiter), java, ...words];
      const signal = AbortSignal.any([job.signal, deadline]);
      const { code, deniedHosts, reachedHosts } = await runner.run(
        { argv, env },
        (text) => this.#transcript.add(text),
        signal,
      );
      for (const host of deniedHosts) this.deniedHosts.add(host);
      for (const host of reachedHosts) this.reachedHosts.add(host);
      if (code !== 0) return code;
    }
    return 0;
  }

  /** The contract is committed, so it names no folder of the runner's machine. */
  #withFolders(word: string): string {
    const folders = { "{countersign}": dirname(programPath("host")), "{home}": this.bench.place.home };
    return word.replace(/\{(countersign|home)\}/g, (name) => folders[name as keyof typeof folders]);
  }

  #environment(): Record<string, string> {
    return {
      ...passedVariables(),
      CI: "true",
      NO_COLOR: "1",
      // There is no git folder to install hooks in.
      HUSKY: "0",
      npm_config_update_notifier: "false",
      PIP_DISABLE_PIP_VERSION_CHECK: "1",
      // Maven itself does little work, so it is not worth optimising its code.
      MAVEN_OPTS: "-XX:TieredStopAtLevel=1",
      // Downloads are of no use once they are unpacked, and would have to be checked after every build.
      npm_config_cache: join(this.temporary, "npm"),
      PIP_CACHE_DIR: join(this.temporary, "pip"),
      UV_CACHE_DIR: join(this.temporary, "uv"),
    };
  }
}
