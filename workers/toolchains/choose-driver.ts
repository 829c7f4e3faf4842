import type { Driver } from "./driver";
import { findGradleBuild } from "./gradle/find";
import { gradle } from "./gradle/gradle";
import type { BuildJob } from "./job";

export async function chooseDriver({ toolchain, files }: BuildJob): Promise<Driver> {
  const isGradle = toolchain ? toolchain.kind === "gradle" : !files || buildsWithGradle(files);
  return isGradle ? gradle : (await import("./command/command")).command;
}

/** A Gradle build in a subfolder may be only the Android shell of a project that has its own tests. */
function buildsWithGradle(files: string[]): boolean {
  const folder = findGradleBuild(files);
  if (!folder) return folder === "";
  const outside = files.filter((path) => !path.startsWith(`${folder}/`));
  const hasManifest = outside.some((path) => ["package.json", "pyproject.toml"].includes(path));
  const hasTests = outside.some((path) =>
    /\.(test|spec)\.[cm]?[jt]sx?$|(^|\/)(__tests__\/|test_[^/]*\.py$)/.test(path),
  );
  return !files.includes("pom.xml") && !(hasManifest && hasTests);
}
