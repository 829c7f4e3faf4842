import { landingMessage } from "@/lib/domain/approvals/commit-message";
import { withInertWords } from "@/lib/domain/publication/inert";
import { landsOnBranch } from "@/lib/domain/publication/publication";
import { Fault } from "@/lib/domain/reasons";
import { diffTrees } from "@/workers/git/diff";
import { findLanded, landCommit } from "@/workers/git/land";
import { landOnTaskBranch } from "@/workers/git/task-branch";
import { complete } from "@/workers/landing/complete";
import { follow } from "@/workers/landing/follow";
import { lastCheck } from "@/workers/landing/last-check";
import { destinationOf } from "@/workers/publish/target";
import { type Project, tipOf } from "./project";
import { implied } from "./step";

const TRIES = 5;

export async function land(project: Project): Promise<void> {
  const { step, mirror } = project;
  const base = implied(step.task.base, "base");
  const sealed = implied(step.task.sealed, "sealed work");
  const { branch } = base;
  const destination = landsOnBranch(step.task) ? await destinationOf(project, base) : undefined;

  for (let tries = 0; tries < TRIES; tries++) {
    const tip = await tipOf(project);
    const moved = tip.commit !== base.commit;
    // An earlier attempt may have landed the commit and died before it could say so.
    const identity = { branch, baseCommit: base.commit, taskId: step.task.id, diffSha: sealed.diffSha };
    const earlier = moved && !destination ? await findLanded(mirror, identity) : null;
    if (earlier) return complete(project, earlier, moved);

    await lastCheck(project);
    const tree = tip.tree === base.tree ? sealed.tree : await follow(project, base, sealed, tip);
    if (tree === null) return;
    // Following the target can take minutes.
    if (tree !== sealed.tree) await lastCheck(project);
    const { diffSha } = await diffTrees(mirror, tip.tree, tree);
    await step.report({ type: "begin-landing", diffSha });
    const message = landingMessage(destination ? withInertWords(step.task) : step.task, diffSha);
    const landed = destination
      ? await landOnTaskBranch(mirror, { taskId: step.task.id, baseCommit: tip.commit, tree, message })
      : await landCommit(mirror, { branch, tipCommit: tip.commit, tree, message });
    if ("commit" in landed) return complete(project, { commit: landed.commit, tree }, moved, destination);
  }
  throw new Fault(
    "landing.busy",
    `${branch} moved ${TRIES} times while the change was being checked; retry when it is quiet.`,
  );
}
