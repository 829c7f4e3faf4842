import { type Contract, planningPaths } from "@/lib/domain/contract/contract";
import type { Proposal } from "@/lib/domain/contract/proposal";
import type { RunReport } from "@/lib/domain/evidence/reports";
import { type Scope, scopeOf } from "@/lib/domain/guards/scope";
import { baselineFault } from "@/lib/domain/proof/baseline";
import { suitePlan } from "@/lib/domain/proof/plans";
import type { Run } from "@/lib/domain/proof/run";
import { Fault } from "@/lib/domain/reasons";
import type { Preparation } from "@/lib/domain/task/commands";
import type { Base } from "@/lib/domain/task/task";
import type { Toolchain } from "@/lib/domain/toolchain";
import { evidenceJson } from "@/lib/store/evidence";
import { diffTrees } from "@/workers/git/diff";
import { editTree, writeBlob } from "@/workers/git/trees";
import type { Project } from "@/workers/steps/project";
import { implied } from "@/workers/steps/step";
import { build } from "./build";

/** What a change is measured against. */
export interface Ground extends Project, Preparation {
  contract: Contract;
  scope: Scope;
  /** Throws for a `read` task, which builds nothing. */
  baseline(): Run;
  /** What the last build of the whole suite made, kept until a tree is sealed. */
  outputs: { tree: string | null; files: { path: string; bytes: Buffer }[] };
}

/** The ground that the task was prepared on. */
export async function groundOf(project: Project): Promise<Ground> {
  const { task } = project.step;
  const contract = implied(task.contract, "contract");
  const baseline = await evidenceJson<RunReport>(task, "baseline.json");
  return {
    ...project,
    contract,
    scope: scopeOf(contract),
    base: implied(task.base, "base"),
    startTree: implied(task.startTree, "start tree"),
    knownFailures: task.knownFailures,
    baseline: () => implied(baseline, "baseline").run,
    outputs: { tree: null, files: [] },
  };
}

/** Throws when the base does not pass. */
export async function runBaseline(
  project: Project,
  base: Base,
  toolchain: Toolchain,
  proposal: Proposal,
): Promise<Run> {
  const faultIn = (run: Run) => baselineFault(run, proposal.targetTests, project.settings.knownFailures);
  const plan = suitePlan(toolchain, proposal.targetTests);
  const run = await build(project, { purpose: "baseline", tree: base.tree, plan, reuse: (old) => !faultIn(old) });
  const fault = faultIn(run);
  if (fault) throw new Fault(fault.code, fault.message, run.output);
  return run;
}

/** The base with the two planning files, which never overwrite anything. */
export async function withPlanningFiles(
  { mirror, step, settings }: Project,
  base: Base,
  texts: { plan: string; contract: string },
): Promise<{ startTree: string; diffSha: string }> {
  const paths = planningPaths(step.task.id, (step.task.contract?.rules ?? settings).planningFolders);
  const [plan, contract] = await Promise.all([writeBlob(mirror, texts.plan), writeBlob(mirror, texts.contract)]);
  const startTree = await editTree(mirror, base.tree, [
    { path: paths.plan, entry: plan },
    { path: paths.contract, entry: contract },
  ]);
  const { changes, diffSha } = await diffTrees(mirror, base.tree, startTree);
  if (changes.length === 2 && changes.every(({ before }) => !before)) return { startTree, diffSha };
  throw new Fault(
    "scope.planning_files",
    `${paths.plan} and ${paths.contract} would overwrite something on ${base.branch}; move it away, then retry.`,
  );
}
