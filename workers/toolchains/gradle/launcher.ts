import { stat } from "node:fs/promises";
import { join } from "node:path";
import { sha256 } from "@/lib/domain/hash";
import { Fault } from "@/lib/domain/reasons";
import { properties } from "./home";
import { findJdk, findProgram } from "./jdk";
import reportScript from "./report.init.gradle";

/** How to start Gradle in this tree: as a person would type it, and as we do. */
export async function findLauncher(tree: string): Promise<{ typed: string; argv: string[] }> {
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
  return sha256(JSON.stringify(facts));
}
