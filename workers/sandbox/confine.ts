import { mkdir, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, resolve } from "node:path";
import { PassThrough, type Readable, type Writable } from "node:stream";
import { execa } from "execa";
import which from "which";
import { programPath } from "@/lib/config/package-root";
import { Fault } from "@/lib/domain/reasons";
import { baseEnvironment, outerProxy, searchPath } from "./environment";
import type { Notice, Order } from "./host/messages";
import { helperFolder, mountsFor } from "./mounts";
import { isWithin, realPaths, userHomes } from "./paths";
import type { Policy, Sandbox } from "./policy";
import { signal } from "./processes";
import { startScript } from "./start-script";

export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  /** A private folder that is always writable. `HOME` and temporary files live here. */
  home: string;
  policy: Policy;
}

export interface Confined {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Settles once its children are gone too. `null` if it was stopped; 127 if there is no such program. */
  exited: Promise<number | null>;
  deniedHosts(): string[];
  reachedHosts(): string[];
  /** Empties both lists of hosts. */
  forgetHosts(): void;
  /** Replaces the policy's hosts. Connections that are already open stay open. */
  allowHosts(hosts: string[]): void;
  /** When this settles, it and all its children are gone. */
  stop(): Promise<void>;
}

const maxListedHosts = 200;

export async function confine(sandbox: Sandbox, launch: Launch): Promise<Confined> {
  const order = await orderFor(sandbox, launch);
  const host = execa(process.execPath, [programPath("host")], {
    cwd: "/",
    env: { PATH: searchPath().join(delimiter), ...outerProxy(), ...launch.policy.proxy },
    extendEnv: false,
    // A group of its own, so that it outlives a signal to ours for long enough to clean up.
    detached: true,
    ipc: true,
    buffer: false,
    reject: false,
  });
  const denied = new Set<string>();
  const reached = new Set<string>();
  let stopped = false;
  const exited = new Promise<number | null>((settle) => {
    host.once("error", () => settle(null));
    host.once("exit", (code) => {
      if (host.pid) signal(-host.pid, "SIGKILL");
      settle(stopped ? null : code);
    });
  });
  const confined: Confined = {
    stdin: host.stdin,
    // execa discards a stream that nobody reads at once.
    stdout: host.stdout.pipe(new PassThrough()),
    stderr: host.stderr.pipe(new PassThrough()),
    exited,
    deniedHosts: () => [...denied],
    reachedHosts: () => [...reached],
    forgetHosts() {
      denied.clear();
      reached.clear();
    },
    allowHosts: (hosts) => void host.send(hosts, () => {}),
    async stop() {
      stopped = true;
      if (host.connected) host.disconnect();
      await exited;
    },
  };
  return new Promise((started, failed) => {
    const fail = (cause: string): void => failed(new Fault("setup.sandbox", `The sandbox did not start: ${cause}`));
    host.on("message", (notice: Notice) => {
      if (notice.kind === "started") return started(confined);
      if (notice.kind === "failed") return fail(notice.message);
      const hosts = notice.allowed ? reached : denied;
      if (hosts.size < maxListedHosts) hosts.add(notice.host);
    });
    host.once("close", () => fail(`${programPath("host")} ended early; run \`npm run build\` if it is missing.`));
    host.send(order, () => {});
  });
}

async function orderFor(sandbox: Sandbox, { command, args, policy, ...launch }: Launch): Promise<Order> {
  await mkdir(launch.home, { recursive: true });
  const [home, cwd] = await Promise.all([realpath(launch.home), realpath(launch.cwd)]);
  // `localhost` goes through the proxy to the runner's loopback; 127.0.0.1 is the sandbox's own.
  const proxy =
    sandbox.mode === "off" ? { ...outerProxy(), ...policy.proxy } : { NO_PROXY: "127.0.0.1", no_proxy: "127.0.0.1" };
  const env: Record<string, string> = { ...baseEnvironment(home), ...proxy, ...launch.env };
  const found = command.includes("/") ? resolve(cwd, command) : await which(command, { path: env.PATH, nothrow: true });
  const [program = command] = realPaths([found ?? undefined]);
  const script = startScript([startName(found, program, sandbox), ...args], cwd, env);
  if (sandbox.mode === "off") return { script };
  const mounts = mountsFor(sandbox, policy, home, program);
  return { script, walls: { mounts, hosts: policy.hosts, helperFolder: helperFolder() } };
}

/** Some programs go by the name that they were started with, so a link is followed only if it may be hidden. */
function startName(found: string | null, program: string, sandbox: Sandbox): string {
  return found && ![homedir(), ...userHomes(), ...sandbox.hidden].some((folder) => isWithin(folder, found))
    ? found
    : program;
}
