import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import which from "which";
import { Fault } from "@/lib/domain/reasons";
import { confine } from "./confine";
import type { Sandbox } from "./policy";
import { installLine, namespaceFix } from "./remedies";

const linuxTools = { bwrap: "bubblewrap", socat: "socat", rg: "ripgrep" };

let works = false;

/** Really starts a sandbox. Only success is remembered, so that Retry sees a fix. */
export async function checkSandbox(sandbox: Sandbox): Promise<void> {
  if (sandbox.mode === "off" || works) return;
  requireTools();
  const { code, stderr } = await startOne(sandbox);
  if (code !== 0) {
    const fix = await namespaceFix((name) => readFile(`/proc/sys/${name}`, "utf8").catch(() => ""));
    throw new Fault("setup.sandbox", `The sandbox does not start: ${fix}`, stderr);
  }
  works = true;
}

function requireTools(): void {
  if (process.platform === "darwin") return;
  if (process.platform !== "linux") {
    throw new Fault("setup.sandbox", "The sandbox needs Linux or macOS; on Windows, run Countersign inside WSL 2.");
  }
  const missing = Object.entries(linuxTools).flatMap(([tool, name]) =>
    which.sync(tool, { nothrow: true }) ? [] : name,
  );
  if (missing.length > 0) {
    throw new Fault("setup.sandbox", `The sandbox needs ${missing.join(" and ")}; run: ${installLine(missing)}`);
  }
}

async function startOne(sandbox: Sandbox): Promise<{ code: number | null; stderr: string }> {
  const home = await mkdtemp(join(tmpdir(), "countersign-check-"));
  try {
    const policy = { write: [], read: [], frozen: [], masked: [], hosts: [] };
    const probe = await confine(sandbox, { command: "/bin/sh", args: ["-c", ":"], cwd: home, env: {}, home, policy });
    const [code, stderr] = await Promise.all([probe.exited, text(probe.stderr)]);
    return { code, stderr };
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}
