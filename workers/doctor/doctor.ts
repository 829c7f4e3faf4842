import { freeBytes } from "@/lib/config/disk";
import { databaseUrl, dataDir } from "@/lib/config/environment";
import { type RunnerConfig, readRunnerConfig } from "@/lib/config/runner";
import { count } from "@/lib/domain/text";
import { transaction } from "@/lib/store/database";
import { allRepositories, type Repository } from "@/lib/store/repositories";
import { checkSandbox } from "@/workers/sandbox/check";
import { examineAgents } from "./agents";
import { examineBuild } from "./build";
import type { Examination } from "./examination";
import { checkGit, requireSpace } from "./machine";
import { examineRepositories } from "./repositories";

/** A first build's dependencies and a few workspaces. */
const ROOMY_GIGABYTES = 5;

/** It writes no row and uses none of a worker's folders, so it can run beside one. `wanted` is a name or a path. */
export async function doctor(exam: Examination, options: { wanted?: string; quick?: boolean }): Promise<void> {
  const hasGit = await exam.check("Git", checkGit);
  if (!(await examineDisk(exam))) return;
  let config: RunnerConfig | undefined;
  await exam.check("Runner", () => {
    config = readRunnerConfig();
    return `${config.name}, with ${count(config.slots, "build slot")}`;
  });
  let all: Repository[] = [];
  await exam.check("Database", async () => {
    all = await transaction(allRepositories);
    return databaseUrl() ? "Postgres, from DATABASE_URL" : "SQLite, in the data folder";
  });
  const subjects = hasGit ? await examineRepositories(exam, all, options.wanted, config?.name) : [];
  if (!config) return;

  const checkouts = [...all.filter(({ detected }) => detected), ...subjects].filter(({ sample }) => !sample);
  const sandbox = { mode: config.sandbox, hidden: [dataDir(), ...checkouts.map(({ path }) => path)] };
  if (sandbox.mode === "off") {
    exam.warn("Sandbox", 'It is off, so agents and tests can do all that you can; remove "sandbox" from runner.json.');
  }
  const works =
    sandbox.mode === "off" || (await exam.check("Sandbox", () => checkSandbox(sandbox).then(() => "starts")));
  const thorough = works && !options.quick;
  await examineAgents(exam, config, subjects, thorough ? sandbox : null);
  if (thorough && hasGit && (subjects[0] || !options.wanted)) await examineBuild(exam, config, sandbox, subjects[0]);
}

/** Tells whether there is a data folder to go on with. */
async function examineDisk(exam: Examination): Promise<boolean> {
  let gigabytes = 0;
  const usable = await exam.check("Disk", () => {
    requireSpace();
    gigabytes = freeBytes(dataDir()) / 1e9;
    return `${gigabytes.toFixed(1)} GB free for ${dataDir()}`;
  });
  if (usable && gigabytes < ROOMY_GIGABYTES) {
    exam.warn(
      "Disk",
      `Builds may need ${ROOMY_GIGABYTES} GB; free some space, or choose another disk with --data-dir.`,
    );
  }
  return usable;
}
