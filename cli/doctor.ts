import { stripVTControlCharacters, styleText } from "node:util";
import type { Command } from "commander";
import type { Finding } from "@/workers/doctor/examination";

const COLOURS = { ok: "green", warn: "yellow", fail: "red" } as const;
const DETAIL_LINES = 20;

export function addDoctorCommands(program: Command): void {
  program
    .command("doctor")
    .description("check this machine, run one sandboxed build, and print the fix for whatever is wrong")
    .argument("[repo]", "the name or path of the repository to check and build")
    .option("--quick", "start no agent and run no build")
    .action(run);
}

async function run(wanted: string | undefined, { quick }: { quick?: boolean }): Promise<void> {
  const { Examination } = await import("@/workers/doctor/examination");
  const { doctor } = await import("@/workers/doctor/doctor");
  const { closeDatabase } = await import("@/lib/store/database");
  const { count } = await import("@/lib/domain/text");
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());
  let failures = 0;
  const report = (finding: Finding): void => {
    if (finding.result === "fail") failures++;
    console.log(linesOf(finding));
  };
  await doctor(new Examination(report, stop.signal), { wanted, quick }).catch((error) => {
    if (!stop.signal.aborted) throw error;
  });
  await closeDatabase();
  if (!stop.signal.aborted) console.log(failures > 0 ? `\n${count(failures, "check")} failed.` : "\nNo check failed.");
  process.exitCode = stop.signal.aborted ? 130 : Math.min(failures, 1);
}

function linesOf({ result, name, text, detail }: Finding): string {
  const word = result.padEnd(4);
  const shown = process.stdout.hasColors?.() ? styleText(COLOURS[result], word) : word;
  const tail = detail?.trim() ? detail.trim().split("\n").slice(-DETAIL_LINES) : [];
  const lines = [`${name.padEnd(14)}  ${text}`, ...tail.map((line) => `      | ${line}`)];
  return `${shown}  ${stripVTControlCharacters(lines.join("\n"))}`;
}
