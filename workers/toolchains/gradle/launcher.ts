import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { sha256 } from "@/lib/domain/hash";
import { Fault } from "@/lib/domain/reasons";
import { properties } from "./home";
import { findJdk, findProgram } from "./jdk";
import reportScript from "./report.init.gradle";

export interface Launcher {
  /** As a person would type it at the repository's root. */
  typed: string[];
  argv: string[];
  /** The folder that holds gradlew, if there is one. */
  wrapperFolder?: string;
}

/** How to start the build in `folder`, whose wrapper lies beside it or at the root. */
export async function findLauncher(tree: string, folder: string): Promise<Launcher> {
  const enter = ["/bin/sh", "-c", 'cd "$0" && exec "$@"', join(tree, folder)];
  const where = folder ? ["-p", folder] : [];
  const wrapped = [folder, ""].find((candidate) => existsSync(join(tree, candidate, "gradlew")));
  if (wrapped !== undefined) {
    const script = wrapped === folder ? "./gradlew" : join(tree, "gradlew");
    // A wrapper that was committed on Windows has no execute bit.
    const shell = (await stat(join(tree, wrapped, "gradlew"))).mode & 0o100 ? [] : ["bash"];
    const typed = [`./${join(wrapped, "gradlew")}`, ...where];
    return { typed, argv: [...enter, ...shell, script], wrapperFolder: join(tree, wrapped) };
  }
  const gradle = findProgram("gradle");
  if (gradle) return { typed: ["gradle", ...where], argv: [...enter, gradle] };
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
