import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import which from "which";
import { Fault } from "@/lib/domain/reasons";
import { realPaths } from "@/workers/sandbox/paths";
import { installLine } from "@/workers/sandbox/remedies";
import { readProperties } from "./properties";

/** A line that says which JDK builds use. It starts no process. */
export async function checkJdk(): Promise<string> {
  const home = dirname(dirname(requireJdk()));
  const { JAVA_VERSION } = await readProperties(join(home, "release"), "utf8");
  return JAVA_VERSION ? `${JAVA_VERSION.replaceAll('"', "")}, in ${home}` : home;
}

export function requireJdk(): string {
  const java = findJdk();
  if (java) return java;
  const line = installLine(["default-jdk-headless"]);
  throw new Fault(
    "setup.jdk",
    `Gradle needs a JDK, and none is in JAVA_HOME or on PATH; set JAVA_HOME, or install one: ${line}`,
  );
}

/** The real path of `java`, if it has a compiler beside it. */
export function findJdk(): string | undefined {
  const { JAVA_HOME } = process.env;
  const java = JAVA_HOME ? realPaths([join(JAVA_HOME, "bin", "java")])[0] : findProgram("java");
  return java && [dirname(java), join(java, "../../../bin")].some((bin) => existsSync(join(bin, "javac")))
    ? java
    : undefined;
}

export function findProgram(name: string): string | undefined {
  return realPaths([which.sync(name, { nothrow: true }) ?? undefined])[0];
}
