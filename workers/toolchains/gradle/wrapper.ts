import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Bench } from "../driver";
import { recreate, remove, writeInside } from "../files";
import { type Execution, Runner } from "../runner/runner";
import { gradleCommand } from "./command";
import { homeProperties } from "./equip";
import { gradleHome, wrappersFolder } from "./home";
import type { Launcher } from "./launcher";
import { readProperties } from "./properties";
import { copyDistribution } from "./user/downloads";
import { trustStore, userProxy } from "./user/network";

const settingsFile = "gradle/wrapper/gradle-wrapper.properties";
const wrapperFiles = [settingsFile, "gradle/wrapper/gradle-wrapper.jar", "gradlew"];

/**
 * Gives the slot the wrapper's distribution, read-only. It is copied from the user's own or downloaded, once for a
 * repository, in a sandbox where no build runs. Returns how that went.
 */
export async function provideDistribution(bench: Bench, { argv, wrapperFolder }: Launcher): Promise<Execution> {
  const { place } = bench;
  const link = join(gradleHome(place), "wrapper");
  const done = { code: 0, output: "", deniedHosts: [], reachedHosts: [] };
  await remove(link);
  if (!wrapperFolder) return done;
  const paths = wrapperFiles.map((file) => join(wrapperFolder, file));
  if (!paths.every((path) => existsSync(path))) return done;
  const hash = createHash("sha256");
  for (const path of paths) hash.update(await readFile(path));
  const folder = join(wrappersFolder(place), hash.digest("hex").slice(0, 16));
  if (!existsSync(folder)) {
    const { distributionUrl = "" } = await readProperties(join(wrapperFolder, settingsFile), "latin1");
    const download = await install(bench, argv, distributionUrl, folder);
    if (download.code !== 0) return download;
  }
  await symlink(join(folder, "wrapper"), link);
  return { ...done, reachedHosts: JSON.parse(await readFile(join(folder, "hosts.json"), "utf8")) };
}

async function install(bench: Bench, launcher: string[], url: string, folder: string): Promise<Execution> {
  const { job, sandbox, place, deadline } = bench;
  const staging = join(place.root, "download");
  const home = join(staging, "home");
  await recreate(staging);
  await writeInside(staging, "home/gradle.properties", await homeProperties(bench));
  await copyDistribution(url, home);
  const read = [place.tree, await trustStore()].filter((path) => path !== undefined);
  const policy = { write: [], read, frozen: [], masked: [], hosts: job.hosts, proxy: await userProxy() };
  const runner = await Runner.start(sandbox, { cwd: place.tree, home, policy });
  const command = gradleCommand([...launcher, "--version"], home, home);
  const download = await runner
    .run(command, job.onOutput, AbortSignal.any([job.signal, deadline]))
    .finally(() => runner.confined.stop());
  if (download.code !== 0) return download;
  await mkdir(join(home, "wrapper"), { recursive: true });
  await rename(join(home, "wrapper"), join(staging, "wrapper"));
  await remove(home);
  await moveLocks(staging);
  await writeFile(join(staging, "hosts.json"), JSON.stringify(download.reachedHosts));
  await rename(staging, folder).catch((error) => {
    // Another slot was quicker.
    if (!existsSync(folder)) throw error;
  });
  return download;
}

/** The wrapper opens its lock for writing even when there is nothing to install. */
async function moveLocks(staging: string): Promise<void> {
  for (const entry of await readdir(staging, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile() || !entry.name.endsWith(".zip.lck")) continue;
    const lock = join(entry.parentPath, entry.name);
    await rm(lock);
    await symlink("/dev/null", lock);
  }
}
