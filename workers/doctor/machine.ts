// The checks that are quick enough to run before every task. Each throws a fault with the fix.
import { diskFull, isDiskFull } from "@/lib/config/disk";
import { dataDir } from "@/lib/config/environment";
import { Fault } from "@/lib/domain/reasons";
import type { Repository } from "@/lib/store/repositories";
import { unconfigured } from "@/workers/git/places";
import { git } from "@/workers/git/run";
import { installLine } from "@/workers/sandbox/remedies";
import { checkAndroidSdk } from "@/workers/toolchains/gradle/android/sdk";
import { checkJdk } from "@/workers/toolchains/gradle/jdk";

/** The first with `merge-tree --write-tree`. */
const OLDEST_GIT = "2.38";

let goodGit: string | undefined;

/** Gives the version. Only success is remembered, so that Retry sees an upgrade. */
export async function checkGit(): Promise<string> {
  if (goodGit) return goodGit;
  const version = (await git(unconfigured("/"), ["version"])).replace("git version ", "");
  if (version.localeCompare(OLDEST_GIT, "en", { numeric: true }) < 0) {
    const fix = `install ${OLDEST_GIT} or later, such as with: ${installLine(["git"])}`;
    throw new Fault("setup.git", `git ${version} is too old to merge without a checkout; ${fix}`);
  }
  goodGit = version;
  return version;
}

export function requireSpace(): void {
  if (isDiskFull(dataDir())) throw diskFull();
}

/** The checks of what a repository's build is known to need, by name. */
export function toolChecks({ path, overrides, detected }: Repository): Record<string, () => Promise<string>> {
  const toolchain = overrides.toolchain ?? detected?.toolchain;
  if (toolchain?.kind !== "gradle") return toolchain?.preset === "maven" ? { JDK: checkJdk } : {};
  if (!detected?.facts?.["Android SDK"]) return { JDK: checkJdk };
  return { JDK: checkJdk, "Android SDK": () => checkAndroidSdk(path, toolchain.folder) };
}
