import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import envPaths from "env-paths";

/** Puts first on PATH the programs that `npm start` installed for this user alone (scripts/tools/managers.mjs). */
export function addInstalledToolsToPath(): void {
  const bin = join(envPaths("countersign", { suffix: "" }).cache, "tools", "bin");
  const path = process.env.PATH?.split(delimiter) ?? [];
  if (existsSync(bin) && !path.includes(bin)) process.env.PATH = [bin, ...path].join(delimiter);
}
