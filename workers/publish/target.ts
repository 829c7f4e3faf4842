import { type Destination, type Publication, taskBranch } from "@/lib/domain/publication/publication";
import { Fault } from "@/lib/domain/reasons";
import type { Settings } from "@/lib/domain/settings";
import type { Base, Task } from "@/lib/domain/task/task";
import { getTask } from "@/lib/queries/task";
import { pushUrl } from "@/workers/git/remote/address";
import type { Project } from "@/workers/steps/project";
import { implied } from "@/workers/steps/step";
import { remoteOf } from "./remote";

/** A follow-up builds on the branch of the pull request that it answers, for as long as that is open. */
export async function withFollowedBranch({ followsUp, contract }: Task, settings: Settings): Promise<Settings> {
  const followed = followsUp && !contract ? (await getTask(followsUp)).publication : null;
  if (!followed || !isOpen(followed)) return settings;
  return {
    ...settings,
    landing: "branch",
    remote: followed.destination.remote,
    targetBranch: followed.destination.branch,
  };
}

/** A forge may keep the branch of a pull request that has ended, and what is added to it then reaches nobody. */
export async function refuseEndedBranch({ followsUp, contract }: Task, fix: string): Promise<void> {
  if (!followsUp || contract?.targetBranch !== taskBranch(followsUp)) return;
  if (isOpen((await getTask(followsUp)).publication)) return;
  const message = `The pull request of ${followsUp}, which this adds to, is no longer open; ${fix}.`;
  throw new Fault("landing.target_ended", message);
}

export async function destinationOf({ step, mirror }: Project, base: Base): Promise<Destination> {
  const { id, followsUp, contract } = step.task;
  const { remote } = implied(contract, "contract").rules;
  const followed = followsUp && base.branch === taskBranch(followsUp) ? (await getTask(followsUp)).publication : null;
  const url = await pushUrl(remoteOf(mirror.source, remote, step.runner.config));
  return { remote, url, branch: taskBranch(id), target: followed?.destination.target ?? base.branch };
}

function isOpen(publication: Publication | null): boolean {
  return publication?.stage === "published" && publication.pullRequest?.state === "open";
}
