import { join } from "node:path";
import type { z } from "zod";
import type { Bench } from "../driver";
import { readPlainFile } from "../files";
import type { Execution } from "../runner/runner";
import { withAdb } from "./android/adb";
import { gradleCommand, throughStandIn } from "./command";
import { equip } from "./equip";
import { buildFolder } from "./folder";
import { gradleHome, scriptPath, standInFolder } from "./home";
import { requireJdk } from "./jdk";
import { findLauncher, type Launcher } from "./launcher";
import { provideDistribution } from "./wrapper";

export type Invoked = Execution & Pick<Launcher, "typed">;

export const maxReportBytes = 100e6;

/** Gradle's default is too small once Kotlin compiles in the daemon. */
const defaultMemory = "-Dorg.gradle.jvmargs=-Xmx2g -XX:MaxMetaspaceSize=1g";

/** Runs Gradle in the slot, with our reporting script. */
export async function invoke(bench: Bench, args: string[]): Promise<Invoked> {
  const { job, place, runner, deadline } = bench;
  const java = requireJdk();
  const folder = await buildFolder(job, place.tree);
  const launcher = await findLauncher(place.tree, folder);
  const env = await equip(bench, folder);
  const download = await provideDistribution(bench, launcher);
  if (download.code !== 0) return { ...download, typed: launcher.typed };
  const ours = [
    ...["--console=plain", "--init-script", scriptPath(place, "report"), `-Dcountersign.folder=${place.home}`],
    // The one folder that a checkout keeps.
    ...(folder ? ["--project-cache-dir", join(place.tree, ".gradle")] : []),
    ...((await setsMemory(join(place.tree, folder))) ? [] : [defaultMemory]),
  ];
  const plain = gradleCommand([...launcher.argv, ...ours, ...args], gradleHome(place), place.home, env);
  const command = withAdb(throughStandIn(plain, standInFolder(place), java), bench);
  const daemonFile = join(place.home, "daemon.pid");
  const run = await runner.run({ ...command, daemonFile }, job.onOutput, AbortSignal.any([job.signal, deadline]));
  return { ...run, typed: launcher.typed, reachedHosts: [...download.reachedHosts, ...run.reachedHosts] };
}

/** The lines that an init script wrote, or `undefined` in place of one that was cut short or tampered with. */
export async function readEvents<T>(file: string, schema: z.ZodType<T>): Promise<(T | undefined)[]> {
  const lines = (await readPlainFile(file, maxReportBytes)).split("\n").filter(Boolean);
  return lines.map((line) => {
    try {
      return schema.parse(JSON.parse(line));
    } catch {
      return undefined;
    }
  });
}

async function setsMemory(folder: string): Promise<boolean> {
  return /^\s*org\.gradle\.jvmargs\b/m.test(await readPlainFile(join(folder, "gradle.properties"), maxReportBytes));
}
