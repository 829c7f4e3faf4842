import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { realPaths } from "@/workers/sandbox/paths";

/** The highest that every shell can name, and so the least likely to be in a script's own use. */
export const callDescriptor = 9;
export const endOfCall = "countersign: end of call";

/** All that a client is started from. A call with another setup gets a new client. */
export interface Setup {
  cwd: string;
  env: Record<string, string>;
  jvmOptions: string[];
  /** The distribution's jars. */
  lib: string;
}

const mainClasses = ["org.gradle.wrapper.GradleWrapperMain", "org.gradle.launcher.GradleMain"];
const classPathOptions = ["-cp", "-classpath"];

/** Reads what the stand-in for `java` sent. `undefined` unless it starts our build, in a way that we know. */
export function parseCall([cwd = "", count, ...rest]: string[]): { setup: Setup; args: string[] } | undefined {
  const words = rest.slice(0, Number(count));
  const main = words.findIndex((word, index) => words[index - 1] === "-jar" || mainClasses.includes(word));
  if (main < 1) return undefined;
  const args = words.slice(main + 1);
  // With no daemon, the repository's code might run in the client itself.
  if (!args.some((arg) => arg.startsWith("-Dcountersign.folder=")) || args.some(refusesDaemon)) return undefined;

  const variables = rest.slice(words.length).map((entry) => /^([^=]*)=(.*)$/s.exec(entry)?.slice(1) ?? []);
  const env = Object.fromEntries(variables);
  const isJar = (_: string, index: number): boolean => ["-jar", ...classPathOptions].includes(words[index - 1] ?? "");
  const lib = libOf(resolve(cwd, words.slice(0, main + 1).findLast(isJar) ?? ""), env.GRADLE_USER_HOME ?? "");
  const jvmOptions = words.slice(0, main).filter((word, index) => !isJar(word, index) && !isJar(word, index + 1));
  return lib ? { setup: { cwd, env, jvmOptions, lib }, args } : undefined;
}

function refusesDaemon(arg: string): boolean {
  return arg === "--no-daemon" || arg.includes("org.gradle.daemon=");
}

/** A slot is given the one distribution that the tree's wrapper names. */
function libOf(jar: string, gradleHome: string): string | undefined {
  if (/^gradle-(launcher|gradle-cli-main)-/.test(basename(jar))) return realPaths([dirname(jar)])[0];
  if (basename(jar) !== "gradle-wrapper.jar") return undefined;
  const installed = foldersIn(join(gradleHome, "wrapper", "dists"))
    .flatMap(foldersIn)
    .flatMap(foldersIn);
  const libs = realPaths(installed.map((folder) => join(folder, "lib")));
  return libs.length === 1 ? libs[0] : undefined;
}

function foldersIn(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(folder, name));
}
