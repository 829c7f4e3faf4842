import { hashOf } from "@/lib/domain/hash";
import type { BuildPlan, Run } from "@/lib/domain/proof/run";
import { redactAll } from "@/lib/domain/secrets/redact";
import { loadRun, saveRun } from "@/lib/store/runs";
import { checkoutTree } from "@/workers/git/folders";
import { inTurn, unlessAborted } from "@/workers/runner/locks";
import { checkSandbox } from "@/workers/sandbox/check";
import type { Project } from "@/workers/steps/project";
import type { BuildJob } from "@/workers/toolchains/job";
import { onDevice } from "./device";

export interface Order {
  /** For the activity log, such as "RED". */
  purpose: string;
  tree: string;
  plan: BuildPlan;
  /** Whether an earlier run of the same build will do. Nothing is ever refused on an old run's word. */
  reuse(run: Run): boolean;
  onOutputs?: BuildJob["onOutputs"];
}

/** Builds a clean checkout of a tree in a slot. Those who want the same build at once wait for the first. */
export async function build(project: Project, order: Order): Promise<Run> {
  const { step, repository, settings } = project;
  const { runner, task, signal } = step;
  const hosts = [...settings.dependencyHosts, ...(task.contract?.hosts ?? [])];
  const { tree, plan } = order;
  const inputs = { tree, plan, hosts, copyFiles: settings.copyFiles, sandbox: runner.sandbox.mode };
  const key = hashOf({ repository: repository.id, toolchain: await runner.slots.fingerprint(), ...inputs });
  const building = inTurn(`build ${key}`, async () => {
    signal.throwIfAborted();
    const earlier = await loadRun(key);
    if (earlier && order.reuse(earlier)) return earlier;
    const run = await onDevice(settings.toolchain, plan, () => execute(project, order, hosts));
    await saveRun(key, run);
    return run;
  });
  return unlessAborted(building, signal);
}

async function execute({ step, repository, settings, mirror }: Project, order: Order, hosts: string[]): Promise<Run> {
  await checkSandbox(step.runner.sandbox);
  step.log.add("build", { kind: "tool", text: `Build: ${order.purpose}` });
  const run = await step.runner.slots.build(
    {
      repository,
      toolchain: step.task.contract?.rules.toolchain ?? settings.toolchain,
      copyFiles: settings.copyFiles,
      homeInputs: settings.homeInputs,
      hosts,
      checkout: (folder, state) => checkoutTree(mirror, order.tree, folder, state),
      onOutput: (text) => step.log.add("build", { kind: "output", text }),
      onOutputs: order.onOutputs,
      signal: step.signal,
    },
    order.plan,
  );
  return redactAll(run, step.secrets);
}
