import { targetFault } from "@/lib/domain/contract/check-proposal";
import { type Contract, deriveContract } from "@/lib/domain/contract/contract";
import { renderBrief } from "@/lib/domain/evidence/documents";
import { Fault } from "@/lib/domain/reasons";
import type { Base } from "@/lib/domain/task/task";
import { evidenceText } from "@/lib/store/evidence";
import { runBaseline, withPlanningFiles } from "@/workers/proof/ground";
import { type Project, tipOf } from "./project";
import { implied } from "./step";

/** While people read the proposal. If it fails, `prepare` runs it again and says why. */
export async function warmBaseline(project: Project): Promise<void> {
  const { profile, base, proposal } = project.step.task;
  if (profile !== "read" && base && proposal) await runBaseline(project, base, project.settings.toolchain, proposal);
}

export async function prepare(project: Project): Promise<void> {
  const { step, settings } = project;
  const { task } = step;
  const base = await tipOf(project);
  const contract = task.contract ?? deriveContract(task, implied(task.proposal, "proposal"), settings);
  const report = { type: "prepare", contract, base, knownFailures: settings.knownFailures } as const;
  const brief = { "task-brief.md": renderBrief(contract) };
  if (task.profile === "read") {
    return step.report({ ...report, startTree: base.tree }, { runner: { ...brief, "contract.json": contract } });
  }
  const startTree = await revalidate(project, contract, base);
  const run = await runBaseline(project, base, contract.rules.toolchain, contract);
  await step.report({ ...report, startTree }, { runner: { ...brief, "baseline.json": { tree: base.tree, run } } });
}

/** The target may have moved since the contract was approved. Gives the tree that a change on `base` starts from. */
export async function revalidate(project: Project, contract: Contract, base: Base): Promise<string> {
  const { task } = project.step;
  const build = { toolchain: contract.rules.toolchain, testTasks: project.settings.testTasks };
  const unknown = contract.targetTests.map((test) => targetFault(test, build)).find(Boolean);
  if (unknown)
    throw new Fault("scope.contract_outdated", `The contract no longer fits, so revise the task: ${unknown}`);
  const texts = {
    plan: implied(await evidenceText(task, "plan.md"), "plan"),
    contract: implied(await evidenceText(task, "contract.json"), "contract"),
  };
  const { startTree, diffSha } = await withPlanningFiles(project, base, texts);
  if (diffSha === task.planningDiffSha) return startTree;
  throw new Fault("evidence.altered", "The planning files are not the ones that were approved; redo the task.");
}
