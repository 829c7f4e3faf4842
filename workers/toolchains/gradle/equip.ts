import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Bench } from "../driver";
import { empty, writeInside } from "../files";
import type { BuildJob } from "../job";
import { findSdk, sdkFolders, writeLocalProperties } from "./android/sdk";
import { buildFolder } from "./folder";
import { gradleHome, properties } from "./home";
import { chosenProperties, giveDebugKeystore } from "./home-inputs";
import { propertiesText } from "./properties";
import { dependencyCache, userJdks } from "./user/downloads";
import { userInitScripts, withheldNote } from "./user/init-scripts";
import { networkProperties, trustStore } from "./user/network";

/** All of the user's that a build may read. */
export async function outsideFolders(job: BuildJob): Promise<string[]> {
  const checkout = job.repository.path;
  const sdk = await sdkFolders(checkout, await buildFolder(job, checkout));
  const paths = [...Object.values(sdk), ...(await userJdks()), await trustStore(), dependencyCache()];
  return paths.filter((path) => path !== undefined);
}

/** Gives one build what it needs of the user's setup, as that is now. Returns the variables that point to it. */
export async function equip(bench: Bench, folder: string): Promise<Record<string, string>> {
  const { job, place } = bench;
  const [sdk] = await Promise.all([
    findSdk(job.repository.path, folder),
    writeLocalProperties(job.repository.path, folder, place.tree),
    giveDebugKeystore(job.homeInputs, place.home),
    giveInitScripts(bench),
    // In place, since the sandbox holds this very file read-only.
    homeProperties(bench).then((text) => writeFile(join(gradleHome(place), "gradle.properties"), text)),
  ]);
  const cache = dependencyCache();
  return {
    // An included build has no local.properties of its own, and the plugin refuses two variables that differ.
    ...(sdk && { ANDROID_HOME: sdk, ANDROID_SDK_ROOT: sdk }),
    ...(cache && { GRADLE_RO_DEP_CACHE: dirname(cache) }),
  };
}

/** The gradle.properties of a Gradle home in the sandbox. */
export async function homeProperties({ job, sandbox }: Bench): Promise<string> {
  const jdks = (await userJdks()).join(",");
  const given = {
    ...(await chosenProperties(job.homeInputs)),
    ...(await networkProperties(sandbox.mode !== "off")),
    ...(jdks && { "org.gradle.java.installations.paths": jdks }),
  };
  return propertiesText(given) + properties;
}

async function giveInitScripts({ job, place }: Bench): Promise<void> {
  const folder = join(gradleHome(place), "init.d");
  await empty(folder);
  for (const script of await userInitScripts()) {
    if (script.holdsSecret) job.onOutput(`${withheldNote(script)}\n`);
    else await writeInside(folder, script.name, script.text);
  }
}
