import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import envPaths from "env-paths";
import { execa } from "execa";
import { packageRoot } from "../../../lib/config/package-root";

const PACKAGES = {
  "@agentclientprotocol/claude-agent-acp": "0.117.1",
  "@agentclientprotocol/codex-acp": "2.14.1",
  "@openai/codex": "0.177.4",
  "@google/gemini-cli": "0.72.0",
};

const tools = join(envPaths("countersign", { suffix: "" }).cache, "tools");

/** Installs the real agent programs into the tools cache, once, and gives a PATH on which all four are found. */
export async function installAgentPrograms(): Promise<string> {
  const packages = Object.entries(PACKAGES).map((pinned) => pinned.join("@"));
  const conda = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "nodejs=24"];
  const [programs, node] = await Promise.all([
    install(`agents-${Object.values(PACKAGES).join("-")}`, (folder) =>
      execa("npm", ["install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", ...packages]),
    ),
    // The two adapters need a newer Node than Countersign does.
    Number.parseInt(process.versions.node, 10) >= 24
      ? null
      : install("node-24", (folder) => execa("micromamba", ["create", "--prefix", folder, ...conda])),
  ]);
  const bins = [programs, packageRoot].map((folder) => join(folder, "node_modules", ".bin"));
  return [node && join(node, "bin"), ...bins, process.env.PATH].filter(Boolean).join(delimiter);
}

/** A folder gets its name only when it is whole, since another test file may be installing it too. */
async function install(name: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
  const folder = join(tools, name);
  if (existsSync(folder)) return folder;
  mkdirSync(tools, { recursive: true });
  const scratch = mkdtempSync(`${folder}-partial-`);
  try {
    await fill(join(scratch, name));
    renameSync(join(scratch, name), folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return folder;
}
