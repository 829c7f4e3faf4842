import { join } from "node:path";
// The package's index would also load its schemas, which we do not use and which are slow to build.
import { SandboxManager } from "@anthropic-ai/sandbox-runtime/dist/sandbox/sandbox-manager.js";
import { parse } from "shell-quote";
import { allowsHost, hostEntry } from "../hosts";
import { hurry } from "./hurry";
import type { Notice, Walls } from "./messages";

/** Starts this process's proxy, and returns the arguments that run the shell command `command` inside the walls. */
export async function wrap(command: string, walls: Walls, notify: (notice: Notice) => void): Promise<string[]> {
  const { mounts, helperFolder } = walls;
  await hurry(() =>
    SandboxManager.initialize(
      {
        // With empty lists every connection comes to the callback, which also reports it.
        network: { allowedDomains: [], deniedDomains: [], allowLocalBinding: true },
        filesystem: {
          denyRead: mounts.denyRead.map(literal),
          allowRead: mounts.allowRead.map(literal),
          allowWrite: mounts.allowWrite.map(literal),
          denyWrite: mounts.denyWrite.map(literal),
        },
        seccomp: { applyPath: join(helperFolder, "seccomp", process.arch, "apply-seccomp") },
        javaAgentJarPath: join(helperFolder, "java-proxy-agent", "srt-proxy-agent.jar"),
      },
      async ({ host, port = 443 }) => {
        const allowed = allowsHost(walls.hosts, host, port);
        notify({ kind: "connection", host: hostEntry(host, port), allowed });
        return allowed;
      },
    ),
  );
  const line = await SandboxManager.wrapWithSandbox(command);
  if (process.platform !== "linux") return ["/bin/sh", "-c", line];
  return sealCovers(parse(line).map(String), mounts.allowWrite);
}

function literal(path: string): { path: string; literal: true } {
  return { path, literal: true };
}

/**
 * The library hides a folder under an empty one that can be written. A write there would seem to succeed, and in a
 * slot it would still be there for the next build.
 */
function sealCovers(argv: string[], writable: string[]): string[] {
  const covers = argv.filter((word, index) => argv[index - 1] === "--tmpfs" && !writable.includes(word));
  return argv.toSpliced(argv.indexOf("--dev"), 0, ...covers.flatMap((folder) => ["--remount-ro", folder]));
}
