import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { toolsBin } from "@/scripts/tools/managers.mjs";

/** Installs this Gradle into the tools cache, once, and returns the folder to put on PATH. */
export async function installGradle(version) {
  const prefix = join(dirname(toolsBin), `gradle-${version}`);
  if (!existsSync(join(prefix, "bin", "gradle"))) {
    const options = ["--yes", "--quiet", "--no-deps", "--override-channels", "--channel", "conda-forge"];
    await execa("micromamba", ["create", ...options, "--prefix", prefix, `gradle=${version}`]);
  }
  return join(prefix, "bin");
}
