import { existsSync } from "node:fs";
import type { Readable } from "node:stream";
import { simpleGit } from "simple-git";
import { saysDiskIsFull } from "@/lib/config/disk";
import { Fault } from "@/lib/domain/reasons";

/** Where git runs, and all that it sees: nothing is inherited beyond `env`. */
export interface Place {
  cwd: string;
  env: Record<string, string>;
  config: Record<string, string>;
}

export interface RunOptions {
  input?: string | Buffer;
  seconds?: number;
}

export interface Outcome {
  /** Null when git was stopped at its time limit. */
  exitCode: number | null;
  stdout: Buffer;
  stderr: string;
}

/** Each git carries this variable, by which the next worker finds those that a killed one left running. */
export const WORKER_MARK = "COUNTERSIGN_WORKER";

const DEFAULT_SECONDS = 600;

const NOTHING_RUNS_ON_THE_SIDE = {
  "core.hooksPath": "/dev/null",
  "core.fsmonitor": "false",
  "gc.auto": "0",
  "maintenance.auto": "false",
  "submodule.recurse": "false",
};

/** The one line, or few lines, that a command prints. */
export async function git(place: Place, args: string[], options?: RunOptions): Promise<string> {
  return (await gitBytes(place, args, options)).toString().replace(/\n$/, "");
}

export async function gitBytes(place: Place, args: string[], options?: RunOptions): Promise<Buffer> {
  const outcome = await tryGit(place, args, options);
  if (outcome.exitCode !== 0) throw gitFault(place, args[0], outcome);
  return outcome.stdout;
}

/** For commands whose failure is an answer. */
export async function tryGit(place: Place, args: string[], options: RunOptions = {}): Promise<Outcome> {
  if (!existsSync(place.cwd)) {
    throw new Fault("setup.folder", `The folder ${place.cwd} is gone; put it back, or add the repository again.`);
  }
  const config = { ...NOTHING_RUNS_ON_THE_SIDE, "core.quotePath": "false", ...place.config };
  const mark = { [WORKER_MARK]: process.env[WORKER_MARK] ?? "" };
  const env = { ...place.env, ...configVariables(config), ...mark, LC_ALL: "C", GIT_NO_REPLACE_OBJECTS: "1" };
  const controller = new AbortController();
  const deadline = controller.signal;
  const timer = setTimeout(() => controller.abort(), (options.seconds ?? DEFAULT_SECONDS) * 1000).unref();
  let exitCode: number | undefined;
  let output = Promise.resolve([Buffer.alloc(0), Buffer.alloc(0)]);
  let spawnError = "";
  await simpleGit({
    baseDir: place.cwd,
    abort: deadline,
    allowConfig: Object.keys(config),
    allowEnvironment: Object.keys(env),
    unsafe: { allowUnsafePack: args[0] === "fetch" },
    // The default gives up on the pipes 50 ms after the exit, which cuts output short on a busy machine, and `false`
    // leaks a promise for every command. So it ends at the exit, and the pipes are read to their end here.
    completion: { onClose: true, onExit: true },
    // Always a Buffer: for an empty string simple-git leaves stdin open, and git would wait on it.
    input: () => Buffer.from(options.input ?? ""),
    // `raw` takes a silent failure for a success, and would decode output that may not be text.
    errors: (_error, result) => {
      exitCode = result.exitCode;
      spawnError = Buffer.concat(result.stdErr).toString();
      result.stdOut.length = 0;
      return undefined;
    },
  })
    .env(env)
    .outputHandler((_command, stdout, stderr) => {
      output = Promise.all([stdout, stderr].map((pipe) => drain(pipe as Readable, deadline)));
      // simple-git sleeps 50 ms after a command that printed nothing; an empty chunk counts as output.
      process.nextTick(() => stderr.emit("data", Buffer.alloc(0)));
    })
    .raw(args);
  const [stdout = Buffer.alloc(0), stderr = ""] = await output;
  clearTimeout(timer);
  return {
    exitCode: deadline.aborted && exitCode !== 0 ? null : (exitCode ?? 128),
    stdout,
    stderr: stderr.toString() || spawnError,
  };
}

/** A child of git's that outlives it must not hold the pipe past the deadline. */
function drain(pipe: Readable, deadline: AbortSignal): Promise<Buffer<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  deadline.addEventListener("abort", () => pipe.destroy());
  pipe.on("data", (chunk: Buffer) => chunks.push(chunk));
  return new Promise((resolve) => pipe.once("close", () => resolve(Buffer.concat(chunks))));
}

export function gitFault({ cwd }: Place, command: string | undefined, { exitCode, stderr }: Outcome): Fault {
  if (exitCode === null) {
    return new Fault("limit.git_time", `git ${command} ran out of time in ${cwd}; see what holds it up, then retry.`);
  }
  if (saysDiskIsFull(stderr)) {
    return new Fault("setup.disk_full", `The disk that holds ${cwd} is full; free some space, then retry.`, stderr);
  }
  if (stderr.includes("spawn git ENOENT")) return new Fault("setup.git", "git is not on PATH; install it, then retry.");
  return new Fault("setup.git", `git ${command} failed in ${cwd} (${causeOf(stderr)}); fix that, then retry.`, stderr);
}

export function causeOf(stderr: string): string {
  return (/^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? stderr.split("\n")[0]) || "it gave no reason";
}

/** The fields of `-z` output. */
export function fields(output: Buffer, encoding: BufferEncoding = "utf8"): string[] {
  return output.toString(encoding).split("\0").slice(0, -1);
}

export function withConfig(place: Place, config: Place["config"]): Place {
  return { ...place, config: { ...place.config, ...config } };
}

/** Unlike `-c`, these take a key that holds `=`, as a branch's name may. */
function configVariables(config: Place["config"]): Place["env"] {
  const pairs = Object.entries(config).flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return { ...Object.fromEntries(pairs), GIT_CONFIG_COUNT: String(pairs.length / 2) };
}
