import { readdir } from "node:fs/promises";
import { join, normalize } from "node:path";
import type { TestResult } from "@/lib/domain/proof/run";
import { isFault } from "@/lib/domain/reasons";
import { isWithin } from "@/workers/sandbox/paths";
import { readPlainFile } from "../../files";
import { groupCases } from "../../junit/group";
import { type JUnitCase, readJUnit } from "../../junit/read";
import type { BuildEvent } from "../events";
import { maxReportBytes } from "../invoke";

export interface DeviceResults {
  tests: TestResult[];
  /** Why they prove nothing. */
  fault?: string;
}

/** Reads what each device task left: one report for each device. */
export async function deviceResults(tree: string, events: (BuildEvent | undefined)[]): Promise<DeviceResults> {
  const tasks = events.filter((event) => event?.kind === "device");
  try {
    const tests = await Promise.all(
      tasks.map(async ({ task, results }) => groupCases(await casesIn(tree, results), task)),
    );
    // The plugin succeeds where it finds no test.
    const isIdle = tasks.length > 0 && tests.flat().every(({ status }) => status === "skipped");
    return { tests: tests.flat(), ...(isIdle && { fault: "No device test ran." }) };
  } catch (error) {
    if (!isFault(error) || error.code === "limit.report") throw error;
    return { tests: [], fault: `A device test's report ${error.message}.` };
  }
}

async function casesIn(tree: string, results: string): Promise<JUnitCase[]> {
  const folder = normalize(results);
  const names = isWithin(tree, folder) ? await readdir(folder).catch(() => []) : [];
  const cases: JUnitCase[][] = [];
  for (const name of names.filter((name) => /^TEST-.*\.xml$/s.test(name))) {
    cases.push(readJUnit(await readPlainFile(join(folder, name), maxReportBytes)));
  }
  // Some versions of the plugin write a failed assumption as a failure, though the task passes.
  const isAssumption = ({ failure = "" }: JUnitCase): boolean => /^[\w.]*\.AssumptionViolatedException\b/.test(failure);
  return cases.flat().map((one) => (isAssumption(one) ? { ...one, status: "skipped" } : one));
}
