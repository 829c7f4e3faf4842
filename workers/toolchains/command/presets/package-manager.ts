import type { Sources } from "./sources";

export interface Manifest {
  scripts: Record<string, string>;
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
  optionalDependencies: Record<string, string>;
  packageManager: string;
  workspaces: unknown;
}

/** The newest pnpm that writes each version of the lock file. */
const PNPM_FOR_LOCK: Record<string, string> = { 5: "7", 6: "8", 9: "10" };

/** Installs what the lock file says, with the manager that wrote it, which npx fetches. Undefined if there is nothing to install. */
export async function installCommand(
  { files, read }: Sources,
  manifest: Partial<Manifest>,
): Promise<string[] | undefined> {
  const { dependencies, devDependencies, optionalDependencies, workspaces, packageManager = "" } = manifest;
  const [, manager, version] = /^(npm|pnpm|yarn)@(\d[\w.-]*)/.exec(packageManager) ?? [];
  const uses = (name: string, lock: string): boolean => files.includes(lock) && (manager ?? name) === name;
  const npx = ["npx", "--yes"];
  if (uses("pnpm", "pnpm-lock.yaml")) {
    const [, format = ""] = /lockfileVersion: '?(\d+)/.exec(await read("pnpm-lock.yaml")) ?? [];
    const pnpm = `pnpm@${version ?? PNPM_FOR_LOCK[format] ?? "latest"}`;
    return [...npx, pnpm, "install", "--frozen-lockfile", "--store-dir={home}/tmp/pnpm"];
  }
  if (uses("yarn", "yarn.lock")) {
    const isClassic = !/^__metadata:/m.test(await read("yarn.lock"));
    if (isClassic)
      return [...npx, `yarn@${version ?? 1}`, "install", "--frozen-lockfile", "--cache-folder={home}/tmp/yarn"];
    // With Plug'n'Play the test runner could only be started through Yarn.
    const settings = ["env", "YARN_NODE_LINKER=node-modules", "YARN_GLOBAL_FOLDER={home}/tmp/yarn"];
    return [...settings, ...npx, `--package=@yarnpkg/cli-dist@${version ?? 4}`, "yarn", "install", "--immutable"];
  }
  if (!workspaces && Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies }).length === 0)
    return undefined;
  const locked = files.includes("package-lock.json") || files.includes("npm-shrinkwrap.json");
  return ["npm", ...(locked ? ["ci"] : ["install", "--no-package-lock"]), "--no-audit", "--no-fund"];
}
