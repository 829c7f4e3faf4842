import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Policy } from "@/workers/sandbox/policy";
import type { Place } from "../driver";
import { recreate, remove } from "../files";
import { writeStandIn } from "./client/stand-in";
import detectScript from "./detect.init.gradle";
import { requireJdk } from "./jdk";
import reportScript from "./report.init.gradle";

/** Kotlin's own daemon would be ended after each build, like any stray process, so its compiler runs in Gradle's. */
export const properties = `org.gradle.daemon=true
org.gradle.caching=true
org.gradle.vfs.watch=false
org.gradle.welcome=never
kotlin.compiler.execution.strategy=in-process
`;

export const gradleHome = (place: Place): string => join(place.root, "gradle");
export const wrappersFolder = (place: Place): string => join(place.shared, "wrappers");
const scriptsFolder = (place: Place): string => join(place.root, "scripts");
export const standInFolder = (place: Place): string => join(scriptsFolder(place), "jdk");
export const scriptPath = (place: Place, name: "report" | "detect"): string =>
  join(scriptsFolder(place), `${name}.init.gradle`);

/** Each slot has a Gradle home of its own, because slots that share one evict each other's daemons. */
export async function furnish(place: Place): Promise<Pick<Policy, "write" | "read" | "frozen">> {
  const home = gradleHome(place);
  const scripts = scriptsFolder(place);
  const propertiesFile = join(home, "gradle.properties");
  // Gradle runs whatever has these names in every later build. An empty folder holds a name and costs nothing.
  const initPaths = ["init.d", "init.gradle", "init.gradle.kts", "init.gradle.dcl"].map((name) => join(home, name));
  await Promise.all([
    ...[scripts, join(home, "daemon"), ...initPaths].map(recreate),
    mkdir(wrappersFolder(place), { recursive: true }),
    remove(propertiesFile),
  ]);
  await Promise.all([
    writeFile(propertiesFile, properties),
    writeFile(scriptPath(place, "report"), reportScript),
    writeFile(scriptPath(place, "detect"), detectScript),
    writeStandIn(standInFolder(place), requireJdk()),
  ]);
  return { write: [home], read: [scripts, wrappersFolder(place)], frozen: [propertiesFile, ...initPaths] };
}
