import { freeBytes } from "@/lib/config/disk";
import { databaseUrl, dataDir } from "@/lib/config/environment";
import { readRunnerConfig } from "@/lib/config/runner";
import { count } from "@/lib/domain/text";
import { transaction } from "@/lib/store/database";
import { allRepositories } from "@/lib/store/repositories";
import { checkSandbox } from "@/workers/sandbox/check";
import type { Sandbox } from "@/workers/sandbox/policy";
import { examineAgents } from "./agents";
import { examineBuild } from "./build";
import type { Examination } from "./examination";
import { checkGit, requireSpace } from "./machine";
import { checkRemote } from "./remote";
import { examineRepositories } from "./repositories";

/** A first build's dependencies and a few workspaces. */
const ROOMY_GIGABYTES = 5;

/** It writes no row and uses none of a worker's folders, so it can run beside one. `wanted` is a name or a path. */
export async function doctor(
  exam: Examination,
  { wanted, quick }: { wanted?: string; quick?: boolean },
): Promise<void> {
  const hasGit = await exam.check("Git", checkGit);
  if (!(await examineDisk(exam))) return;
  const config = await exam.find(
    "Runner",
    readRunnerConfig,
    ({ name, slots }) => `${name}, with ${count(slots, "build slot")}`,
  );
  const kind = (): string => (databaseUrl() ? "Postgres, from DATABASE_URL" : "SQLite, in the data folder");
  const all = (await exam.find("Database", () => transaction(allRepositories), kind)) ?? [];
  const subjects = hasGit ? await examineRepositories(exam, all, wanted, config?.name) : [];
  if (!config) return;

  const checkouts = [...all.filter(({ detected }) => detected), ...subjects].filter(({ sample }) => !sample);
  const sandbox = { mode: config.sandbox, hidden: [dataDir(), ...checkouts.map(({ path }) => path)] };
  const startsPrograms = (await examineSandbox(exam, sandbox)) && !quick;
  await examineAgents(exam, config, subjects, startsPrograms ? sandbox : null);
  for (const subject of subjects.filter(({ overrides }) => overrides.landing === "branch" && !quick)) {
    await exam.check("Remote", () => checkRemote(subject, config));
  }
  // The sample may be the first, and says the least.
  const built = subjects.find(({ sample }) => !sample) ?? subjects[0];
  if (startsPrograms && hasGit && (built || !wanted)) await examineBuild(exam, config, sandbox, built);
}

/** Tells whether programs can be started. */
async function examineSandbox(exam: Examination, sandbox: Sandbox): Promise<boolean> {
  if (sandbox.mode !== "off") return exam.check("Sandbox", () => checkSandbox(sandbox).then(() => "starts"));
  exam.warn("Sandbox", 'It is off, so agents and tests can do all that you can; remove "sandbox" from runner.json.');
  return true;
}

/** Tells whether there is a data folder to go on with. */
async function examineDisk(exam: Examination): Promise<boolean> {
  const measure = (): number => {
    requireSpace();
    return freeBytes(dataDir()) / 1e9;
  };
  const gigabytes = await exam.find("Disk", measure, (free) => `${free.toFixed(1)} GB free for ${dataDir()}`);
  if (gigabytes === undefined) return false;
  if (gigabytes < ROOMY_GIGABYTES) {
    exam.warn(
      "Disk",
      `Builds may need ${ROOMY_GIGABYTES} GB; free some space, or choose another disk with --data-dir.`,
    );
  }
  return true;
}
