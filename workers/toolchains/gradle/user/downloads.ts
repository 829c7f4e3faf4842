// What the user's own Gradle has downloaded already. Nothing here is ever written.
import { createHash } from "node:crypto";
import { constants, existsSync } from "node:fs";
import { cp, readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { gradleUserHome, realPaths } from "@/workers/sandbox/paths";
import { userProperties } from "./properties";

/** The dependencies alone: the folders beside it hold compiled scripts and outputs of the user's other builds. */
export function dependencyCache(): string | undefined {
  const [cache] = realPaths([join(process.env.GRADLE_RO_DEP_CACHE || join(gradleUserHome(), "caches"), "modules-2")]);
  return cache && basename(cache) === "modules-2" ? cache : undefined;
}

/** If the user's wrapper has installed the distribution at `url`, copies it to where a wrapper in `home` looks. */
export async function copyDistribution(url: string, home: string): Promise<void> {
  const zip = basename(url);
  const hash = BigInt(`0x${createHash("md5").update(url).digest("hex")}`).toString(36);
  const folder = join("wrapper", "dists", basename(zip, ".zip"), hash);
  const source = join(gradleUserHome(), folder);
  if (!existsSync(join(source, `${zip}.ok`))) return;
  const filter = (path: string): boolean => path !== join(source, zip);
  await cp(source, join(home, folder), {
    recursive: true,
    dereference: true,
    mode: constants.COPYFILE_FICLONE,
    filter,
  });
}

/** Where Gradle looks for a build's Java toolchain under the home, which builds do not see. */
const jdkFolders = [
  ".jdks",
  ".sdkman/candidates/java",
  ".asdf/installs/java",
  ".local/share/mise/installs/java",
  "Library/Java/JavaVirtualMachines",
];

export async function userJdks(): Promise<string[]> {
  const parents = [join(gradleUserHome(), "jdks"), ...jdkFolders.map((folder) => join(homedir(), folder))];
  const installed = (await Promise.all(parents.map(childrenOf))).flat();
  const nested = (await Promise.all(installed.map(childrenOf))).flat();
  const named = (await userProperties())["org.gradle.java.installations.paths"]?.split(",") ?? [];
  const homes = [...named.map((path) => path.trim()), ...installed, ...nested].flatMap((folder) => [
    folder,
    join(folder, "Contents", "Home"),
  ]);
  return realPaths(homes.filter((folder) => existsSync(join(folder, "bin", "javac"))));
}

async function childrenOf(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(() => [])).map((name) => join(folder, name));
}
