import { lstat } from "node:fs/promises";
import { basename, join } from "node:path";
import { isBuildInput, type Offers } from "@/lib/domain/onboarding/offers";
import { inCheckout } from "@/workers/git/places";
import { fields, git, gitBytes } from "@/workers/git/run";
import { offeredHomeInputs } from "@/workers/toolchains/gradle/home-inputs";
import { readProperties } from "@/workers/toolchains/gradle/properties";

const MOST_FILES = 50;

export async function findOffers(checkout: string, targetBranch: string): Promise<Offers> {
  const [files, homeInputs, remote] = await Promise.all([
    ignoredInputs(checkout),
    offeredHomeInputs(),
    trackedRemote(checkout, targetBranch),
  ]);
  return { files, homeInputs, remote };
}

/** Git does not enter a folder that is ignored whole, so build output and installed packages cost nothing. */
async function ignoredInputs(checkout: string): Promise<string[]> {
  const list = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const paths = fields(await gitBytes(inCheckout(checkout), list)).filter(isBuildInput);
  const useful = await Promise.all(paths.map((path) => isUseful(join(checkout, path))));
  return paths.filter((_, at) => useful[at]).slice(0, MOST_FILES);
}

/** Builds get the SDK's and the NDK's folder from `local.properties` without it being copied. */
async function isUseful(file: string): Promise<boolean> {
  if (!(await lstat(file).catch(() => null))?.isFile()) return false;
  if (basename(file) !== "local.properties") return true;
  return Object.keys(await readProperties(file, "utf8")).some((name) => !/^[sn]dk\.dir$/.test(name));
}

/** A landing on the remote goes to the branch of the same name, so one that tracks another name does not count. */
async function trackedRemote(checkout: string, branch: string): Promise<string | null> {
  const ref = `refs/heads/${branch}`;
  const format = "--format=%(upstream:remotename) %(upstream:remoteref)";
  const [remote, tracked] = (await git(inCheckout(checkout), ["for-each-ref", format, ref])).split(" ");
  return remote && remote !== "." && tracked === ref ? remote : null;
}
