import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { packageRoot } from "@/lib/config/package-root";
import { addInstalledToolsToPath } from "@/lib/config/tools";
import { CLAMP, type Timing, timeTasks } from "./one-task";

const { values } = parseArgs({ options: { peer: { type: "string" }, runs: { type: "string", default: "5" } } });
const runs = Number(values.runs);
const beside = join(packageRoot, "..", "shared", "peer");
const peer = values.peer ? resolve(process.env.INIT_CWD ?? ".", values.peer) : existsSync(beside) && beside;

addInstalledToolsToPath();
console.log(`One warm-up, then the median of ${runs} runs, on ${availableParallelism()} cores.`);
if (!peer) console.log("No peer was found (--peer DIR), so this is Countersign alone, on the sample.");
const ours = await timeTasks(runs, peer ? { from: join(peer, "project"), story: CLAMP } : {});
const theirs = peer ? await timePeer(peer) : null;

const measures: Record<string, (timing: Timing) => number> = {
  "Contract approved to landed, ms": (timing) => timing.toAcceptanceMs + timing.toLandedMs,
  "Contract approved to acceptance card, ms": (timing) => timing.toAcceptanceMs,
  "Accepted to landed, ms": (timing) => timing.toLandedMs,
  Builds: (timing) => timing.builds,
};
const rows = Object.entries(measures).map(([name, measure]) => {
  const countersign = median(ours.map(measure));
  const other = theirs && median(theirs.map(measure));
  return [
    name,
    other ? { countersign, peer: other, ratio: Number((other / countersign).toFixed(1)) } : { countersign },
  ];
});
console.table(Object.fromEntries(rows));

async function timePeer(folder: string): Promise<Timing[]> {
  const { stdout } = await execa("bash", [join(folder, "bench"), String(runs)], { lines: true, stderr: "inherit" });
  return stdout.map((line) => JSON.parse(line));
}

function median(numbers: number[]): number {
  return numbers.toSorted((one, other) => one - other)[Math.floor(numbers.length / 2)] ?? Number.NaN;
}
