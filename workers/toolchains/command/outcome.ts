import type { Run } from "@/lib/domain/proof/run";
import type { CommandToolchain } from "@/lib/domain/toolchain";
import type { Reports } from "./reports";

export interface Verdict extends Pick<Run, "outcome" | "failedTasks"> {
  /** Why, where the output may not say. */
  note?: string;
}

/** The reports of all the commands that ran, and how the last one ended. */
export interface Steps extends Reports {
  code: number | null;
  explained: boolean;
}

interface Trial extends Steps {
  output: string;
  isFocused: boolean;
}

const COMPILER = /^\[ERROR\] COMPILATION ERROR|Compilation failure|\berror TS\d+:/m;
const DEAD_JVM = /^\[ERROR\].*The forked VM terminated without properly saying goodbye/m;

/** Whether a command passed, or failed only for the failing tests in its own reports. */
export function explains(cases: Reports["cases"], code: number | null, { preset }: CommandToolchain): boolean {
  const failed = cases.some(({ status }) => status === "failed");
  // The Maven preset has Maven go on past failing tests, so any other code means that something else failed.
  return code === 0 || (failed && preset !== "maven" && code !== null && code < (preset ? 2 : 126));
}

/** Neither the exit code nor the reports are believed alone. */
export function verdictOn(trial: Trial, { reports, preset }: CommandToolchain): Verdict {
  const { code, explained, cases, fault, output, isFocused } = trial;
  const broken = (note: string, failedTasks = ["the tests"]): Verdict => ({ outcome: "broken", failedTasks, note });
  const filesWith = (unrun: string): string[] => cases.filter((one) => one.unrun === unrun).map(({ name }) => name);

  if (fault) return broken(fault);
  if (filesWith("process").length > 0 || DEAD_JVM.test(output)) {
    return broken("A test process ended before its tests had finished.", filesWith("process"));
  }
  if (filesWith("file").length > 0) return { outcome: "compile-error", failedTasks: filesWith("file") };
  if (!explained && COMPILER.test(output)) return { outcome: "compile-error", failedTasks: [] };
  // A filter that matches nothing, which the rules for RED and GREEN refuse in their own words.
  const saysNoMatch = code === 0 ? trial.files > 0 || preset === "maven" : trial.files > 0 && preset === "pytest";
  if (isFocused && cases.length === 0 && saysNoMatch) return { outcome: "finished", failedTasks: [] };
  if (trial.files === 0) return broken(`The command ended with code ${code}, and wrote no report at ${reports}.`);
  if (cases.length === 0) return broken("The reports hold no test.");
  if (!explained) return broken(`The command ended with code ${code}, which no failing test explains.`);
  return { outcome: "finished", failedTasks: [] };
}
