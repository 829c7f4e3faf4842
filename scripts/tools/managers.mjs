// How each package manager installs tools, in the order in which they are tried.
import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";
import { execa } from "execa";

const toolsFolder = join(envPaths("countersign", { suffix: "" }).cache, "tools");

/** Links to just the programs that were missing, so that nothing else shadows the user's own. See lib/config/tools.ts. */
export const toolsBin = join(toolsFolder, "bin");

const prefixOf = (tool) => join(toolsFolder, tool.programs[0]);

const apt = {
  key: "apt",
  program: "apt-get",
  commands(tools) {
    const asRoot = process.getuid() === 0 ? [] : ["sudo"];
    const install = ["apt-get", "install", "-y", "--no-install-recommends", ...tools.map((tool) => tool.apt)];
    return [
      [...asRoot, "apt-get", "update"],
      [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", ...install],
    ];
  },
};

const brew = {
  key: "brew",
  program: "brew",
  commands: (tools) => [["brew", "install", ...tools.map((tool) => tool.brew)]],
  // Homebrew leaves versioned formulae off PATH.
  link: async (tool) => linkPrograms(tool, (await execa("brew", ["--prefix", tool.brew], { reject: false })).stdout),
};

const micromamba = {
  key: "micromamba",
  program: "micromamba",
  commands: (tools) =>
    tools.map((tool) => [
      ...["micromamba", "create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"],
      ...["--prefix", prefixOf(tool), tool.micromamba],
    ]),
  link: (tool) => linkPrograms(tool, prefixOf(tool)),
};

export const MANAGERS = [apt, brew, micromamba];

function linkPrograms(tool, prefix) {
  mkdirSync(toolsBin, { recursive: true });
  for (const program of tool.programs) {
    const target = join(prefix, "bin", program);
    if (!existsSync(target)) continue;
    rmSync(join(toolsBin, program), { force: true });
    symlinkSync(target, join(toolsBin, program));
  }
}
