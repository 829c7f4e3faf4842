import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { Argument, program } from "commander";
import { packageRoot } from "@/lib/config/package-root";
import { addInstalledToolsToPath } from "@/lib/config/tools";
import { fanOut } from "./fan-out";
import { print } from "./figures";
import { idle } from "./idle";
import { overhead } from "./overhead";
import { scale } from "./scale";
import { tasks } from "./tasks";
import { viewer } from "./viewer";

const BENCHMARKS = { tasks, overhead, scale, viewer, "fan-out": fanOut, idle };
const NAMES = Object.keys(BENCHMARKS);

program
  .name("npm run bench --")
  .addArgument(new Argument("[names...]", "all of them, by default").choices(NAMES))
  .option("--peer <dir>", "the peer's own benchmark")
  .option("--runs <count>", "how many runs each median is of", "5")
  .parse();

const given = program.opts();
const beside = join(packageRoot, "..", "shared", "peer");
const peer = given.peer ? resolve(process.env.INIT_CWD ?? ".", given.peer) : existsSync(beside) ? beside : null;
const options = { peer, runs: Number(given.runs) };

addInstalledToolsToPath();
console.log(`Medians of ${options.runs} runs after a warm-up, on ${availableParallelism()} cores.`);
if (!peer) console.log("No peer was found (--peer DIR), so this is Countersign alone.");
for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
  if (program.args.length === 0 || program.args.includes(name)) print(await benchmark(options));
}
