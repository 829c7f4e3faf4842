// Runs before anything is installed, so it uses only Node's own modules.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "..");

/** Installs what package-lock.json names, unless that is exactly what is there. */
export function ensureDependencies() {
  if (isInstalled()) return;
  console.error("Installing Countersign's libraries with npm.");
  // Nothing that we serve needs an install script, and Prisma's would download an engine that we never run.
  const args = ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  runOrExit("npm", args, "The libraries could not be installed; fix what npm reports above, then try again.");
}

export function runOrExit(command, args, failure) {
  if (spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2] }).status === 0) return;
  console.error(failure);
  process.exit(1);
}

function isInstalled() {
  // npm writes this record last, so an install that was cut short has none.
  const record = join(root, "node_modules", ".package-lock.json");
  if (!existsSync(record)) return false;
  const installed = packagesOf(record);
  return Object.entries(packagesOf(join(root, "package-lock.json"))).every(([path, wanted]) => {
    if (path === "") return true;
    return path in installed ? installed[path].version === wanted.version : wanted.optional;
  });
}

function packagesOf(lockFile) {
  return JSON.parse(readFileSync(lockFile, "utf8")).packages;
}
