import { dropTaskBranch } from "@/workers/git/task-branch";
import type { Project } from "@/workers/steps/project";

export async function complete(
  { step, mirror }: Project,
  landed: { commit: string; tree: string },
  targetMoved: boolean,
): Promise<void> {
  const { id, base, sealed } = step.task;
  // The commit is on the target, which matters more than a branch that could not be deleted.
  await dropTaskBranch(mirror, id).catch(() => {});
  const integration = { ...landed, branch: base?.branch, diffSha: sealed?.diffSha, targetMoved, pushed: false };
  await step.report({ type: "land", commit: landed.commit }, { runner: { "integration.json": integration } });
}
