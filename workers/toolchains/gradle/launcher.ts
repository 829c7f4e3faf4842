import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import which from "which";
import { Fault } from "@/lib/domain/reasons";
import { realPaths } from "@/workers/sandbox/paths";
import { installLine } from "@/workers/sandbox/remedies";
import { properties } from "./home";
import reportScript from "./report.init.gradle";

/** How to start Gradle in this tree: as a person would type it, and as we do. */
export async function findLauncher(tree: string): Promise<{ typed: string; argv: string[] }> {
  if (!findJdk()) {
    const line = installLine(["default-jdk-headless"]);
    throw new Fault(
      "setup.jdk",
      `Gradle needs a JDK, and none is in JAVA_HOME or on PATH; set JAVA_HOME, or install one: ${line}`,
    );
  }
  const wrapper = await stat(join(tree, "gradlew")).catch(() => undefined);
  // A wrapper that was committed on Windows has no execute bit.
  if (wrapper) return { typed: "./gradlew", argv: wrapper.mode & 0o100 ? ["./gradlew"] : ["bash", "./gradlew"] };
  const gradle = findProgram("gradle");
  if (gradle) return { typed: "gradle", argv: [gradle] };
  throw new Fault(
    "setup.gradle",
    "This repository has no gradlew and Gradle is not on PATH; commit a Gradle wrapper, or install Gradle and restart Countersign.",
  );
}

/** From the programs' files, since asking either for its version would take a second. */
export async function fingerprint(): Promise<string> {
  const programs = [findJdk(), findProgram("gradle")].map(async (path) => {
    const found = path ? await stat(path) : undefined;
    return [path, found?.size, found?.ctimeMs];
  });
  const facts = [await Promise.all(programs), reportScript, properties];
  return createHash("sha256").update(JSON.stringify(facts)).digest("hex");
}

/** The real path of `java`, if it has a compiler beside it. */
function findJdk(): string | undefined {
  const { JAVA_HOME } = process.env;
  const java = JAVA_HOME ? realPaths([join(JAVA_HOME, "bin", "java")])[0] : findProgram("java");
  return java && [dirname(java), join(java, "../../../bin")].some((bin) => existsSync(join(bin, "javac")))
    ? java
    : undefined;
}

function findProgram(name: string): string | undefined {
  return realPaths([which.sync(name, { nothrow: true }) ?? undefined])[0];
}
