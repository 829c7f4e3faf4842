import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { packageRoot, programPath } from "@/lib/config/package-root";
import { installationOf, installationsIn } from "./installations";
import { androidUserHome, gradleUserHome, isWithin, realPaths, userHomes } from "./paths";
import type { Policy, Sandbox } from "./policy";

/** A policy in the terms of sandbox-runtime. Every path is real and exists. */
export interface Mounts {
  denyRead: string[];
  allowRead: string[];
  allowWrite: string[];
  denyWrite: string[];
}

/** sandbox-runtime lets every sandbox write here, which would let one talk to another. */
const sharedScratch = ["/tmp/claude"];

export function mountsFor(sandbox: Sandbox, policy: Policy, home: string, program: string): Mounts {
  const homes = [...userHomes(), ...movedHomes()];
  const hidden = realPaths(sandbox.hidden);
  const masked = realPaths(policy.masked);
  const covered = [...homes, ...hidden];
  const programs = realPaths([program, process.execPath]);
  const installed = realPaths([
    ...homes.flatMap(installationsIn),
    ...programs.flatMap((file) => installationOf(file, homedir())),
  ]).filter(
    (path) => !homes.includes(path) && !hidden.some((folder) => !homes.includes(folder) && isWithin(folder, path)),
  );
  const readable = realPaths([...installed, program, dirname(programPath("host")), helperFolder(), ...policy.read]);
  return {
    denyRead: [...covered, ...masked],
    allowRead: readable.filter(
      (path) => covered.some((folder) => isWithin(folder, path)) && !masked.some((mask) => isWithin(mask, path)),
    ),
    allowWrite: realPaths([home, ...policy.write]),
    denyWrite: realPaths([...policy.frozen, ...sharedScratch]),
  };
}

/** These hold credentials and keys, and can be moved out of the home. */
function movedHomes(): string[] {
  const { XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL } = process.env;
  const forges = XDG_CONFIG_HOME ? ["git", "gh", "glab-cli"].map((name) => join(XDG_CONFIG_HOME, name)) : [];
  return realPaths([gradleUserHome(), androidUserHome(), ...forges, GIT_CONFIG_GLOBAL]).filter(
    (path) => !["/dev", ...userHomes()].some((folder) => isWithin(folder, path)),
  );
}

/** The library's seccomp filter and JVM agent, which run inside the sandbox. */
export function helperFolder(): string {
  const { resolve } = createRequire(join(packageRoot, "package.json"));
  return join(dirname(resolve("@anthropic-ai/sandbox-runtime/package.json")), "vendor");
}
