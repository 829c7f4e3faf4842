import { hashOf } from "@/lib/domain/hash";
import type { BuildPlan, Run } from "@/lib/domain/proof/run";
import { redactAll } from "@/lib/domain/secrets/redact";
import type { Task } from "@/lib/domain/task/task";
import { loadRun, saveRun } from "@/lib/store/runs";
import { inTurn, unlessAborted } from "@/workers/runner/locks";
import { checkSandbox } from "@/workers/sandbox/check";
import { checkoutForBuild } from "@/workers/steps/checkout";
import type { Project } from "@/workers/steps/project";
import type { Step } from "@/workers/steps/step";
import type { BuildJob } from "@/workers/toolchains/job";
import { onDevice } from "./device";

/** As much of a project as a build needs, so that a repository's first baseline can run with no task. */
export type Site = Omit<Project, "step"> & {
  step: Pick<Step, "runner" | "log" | "signal" | "secrets"> & { task: Pick<Task, "contract"> };
};

export interface Order extends Pick<BuildJob, "onOutputs" | "onFinished"> {
  /** For the activity log, such as "RED". */
  purpose: string;
  tree: string;
  plan: BuildPlan;
  /** Whether an earlier run of the same build will do. Nothing is ever refused on an old run's word. */
  reuse(run: Run): boolean;
}

/** Builds a clean checkout of a tree in a slot. Those who want the same build at once wait for the first. */
export async function build(site: Site, order: Order): Promise<Run> {
  const { runner, signal } = site.step;
  const job = jobFor(site, order);
  const { repository, toolchain, hosts, copyFiles, homeInputs } = job;
  const { tree, plan } = order;
  const inputs = { tree, plan, toolchain, hosts, copyFiles, homeInputs, sandbox: runner.sandbox.mode };
  const key = hashOf({ repository: repository.id, programs: await runner.slots.fingerprint(job), ...inputs });
  const building = inTurn(`build ${key}`, async () => {
    signal.throwIfAborted();
    const earlier = await loadRun(key);
    if (earlier && order.reuse(earlier)) return earlier;
    const run = await onDevice(job, plan, (given) => execute(site, order, given));
    await saveRun(key, run);
    return run;
  });
  return unlessAborted(building, signal);
}

function jobFor({ step, repository, settings, mirror }: Site, { tree, onOutputs, onFinished }: Order): BuildJob {
  const { contract } = step.task;
  return {
    repository,
    toolchain: contract?.rules.toolchain ?? settings.toolchain,
    copyFiles: settings.copyFiles,
    homeInputs: settings.homeInputs,
    hosts: [...settings.dependencyHosts, ...(contract?.hosts ?? [])],
    checkout: checkoutForBuild(mirror, tree),
    onOutput: (text) => step.log.add("build", { kind: "output", text }),
    onOutputs,
    onFinished,
    signal: step.signal,
  };
}

async function execute({ step }: Site, { purpose, plan }: Order, job: BuildJob): Promise<Run> {
  await checkSandbox(step.runner.sandbox);
  step.log.add("build", { kind: "tool", text: `Build: ${purpose}` });
  return redactAll(await step.runner.slots.build(job, plan), step.secrets);
}
