import { join } from "node:path";
import type { z } from "zod";
import type { Bench } from "../driver";
import { readPlainFile } from "../files";
import type { Execution } from "../runner/runner";
import { writeLocalProperties } from "./android/sdk";
import { gradleCommand, throughStandIn } from "./command";
import { gradleHome, scriptPath, standInFolder } from "./home";
import { requireJdk } from "./jdk";
import { findLauncher } from "./launcher";
import { provideDistribution } from "./wrapper";

const maxReportBytes = 100e6;

/** Gradle's default is too small once Kotlin compiles in the daemon. */
const defaultMemory = "-Dorg.gradle.jvmargs=-Xmx2g -XX:MaxMetaspaceSize=1g";

/** Runs Gradle in the slot, with our reporting script. */
export async function invoke(bench: Bench, args: string[]): Promise<Execution & { launcher: string }> {
  const { job, place, runner, deadline } = bench;
  const java = requireJdk();
  const { typed: launcher, argv } = await findLauncher(place.tree);
  await writeLocalProperties(job.repository.path, "", place.tree);
  const download = await provideDistribution(bench, argv);
  if (download.code !== 0) return { ...download, launcher };
  const ours = [
    ...["--console=plain", "--init-script", scriptPath(place, "report"), `-Dcountersign.folder=${place.home}`],
    ...((await setsMemory(place.tree)) ? [] : [defaultMemory]),
  ];
  const plain = gradleCommand([...argv, ...ours, ...args], gradleHome(place), place.home);
  const command = throughStandIn(plain, standInFolder(place), java);
  const daemonFile = join(place.home, "daemon.pid");
  const run = await runner.run({ ...command, daemonFile }, job.onOutput, AbortSignal.any([job.signal, deadline]));
  return { ...run, launcher, reachedHosts: [...download.reachedHosts, ...run.reachedHosts] };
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

async function setsMemory(tree: string): Promise<boolean> {
  return /^\s*org\.gradle\.jvmargs\b/m.test(await readPlainFile(join(tree, "gradle.properties"), maxReportBytes));
}
