import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import which from "which";
import { locationVariables, searchPath } from "./environment";
import { isWithin, realPaths, userHomes } from "./paths";

/** Often a link on PATH that leads to an installation somewhere else. */
const commonPrograms = ["node", "java", "gradle", "git", "rg", "socat", "bash"];

/** The parts of a prefix that hold code. Its other parts, such as `etc` or `credentials.toml`, may hold secrets. */
const codeFolders = ["bin", "lib", "lib64", "libexec", "share", "conf", "jmods", "release"];

/** What must stay readable in the user's home, so that the programs installed there still run. */
export function installationsIn(userHome: string): string[] {
  const programs = commonPrograms.flatMap((name) => which.sync(name, { nothrow: true }) ?? []).flatMap(hopsFrom);
  return realPaths([
    ...searchPath()
      .filter((folder) => isWithin(userHome, folder))
      .flatMap((folder) => [folder, ...prefixOf(folder, userHome)]),
    ...programs.flatMap((program) => installationOf(program, userHome)),
    ...locationVariables.map((name) => process.env[name]),
  ]).filter((path) => path !== userHome && isWithin(userHome, path));
}

/** A program's real file, with the libraries that were installed along with it. */
export function installationOf(program: string, userHome: string): string[] {
  const [packages] = /^.*?\/node_modules(?=\/)/.exec(program) ?? [];
  return packages ? [packages] : [program, ...prefixOf(dirname(program), userHome)];
}

/** Every link on the way to a program, and the program: one that is hidden would break the chain. */
function hopsFrom(path: string): string[] {
  const hop = join(realpathSync(dirname(path)), basename(path));
  return lstatSync(hop).isSymbolicLink() ? [hop, ...hopsFrom(resolve(dirname(hop), readlinkSync(hop)))] : [hop];
}

function prefixOf(folder: string, userHome: string): string[] {
  const prefix = dirname(folder);
  const homes = [userHome, ...userHomes()];
  if (basename(folder) !== "bin" || homes.includes(prefix)) return [];
  // Programs keep their data, sign-ins included, in ~/.local/share.
  const parts = homes.some((home) => prefix === join(home, ".local")) ? ["bin", "lib"] : codeFolders;
  return parts.map((part) => join(prefix, part));
}
