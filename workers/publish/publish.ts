import { planningPaths } from "@/lib/domain/contract/contract";
import type { Destination } from "@/lib/domain/publication/publication";
import { Fault } from "@/lib/domain/reasons";
import { redact } from "@/lib/domain/secrets/redact";
import type { Task } from "@/lib/domain/task/task";
import { evidenceText } from "@/lib/store/evidence";
import { siteOf } from "@/workers/forges/site";
import { diffIn } from "@/workers/git/diff";
import { inCheckout } from "@/workers/git/places";
import { pushUrl } from "@/workers/git/remote/address";
import { fetchBranch, isAncestor } from "@/workers/git/remote/fetch";
import { findMerge } from "@/workers/git/remote/merged";
import { pushBranch, pushRecord } from "@/workers/git/remote/push";
import type { Remote } from "@/workers/git/remote/reach";
import type { Project } from "@/workers/steps/project";
import { implied, type Step } from "@/workers/steps/step";
import { openPullRequest } from "./pull-request";
import { remoteOf } from "./remote";
import { refuseEndedBranch } from "./target";

/** Pushes the commit and its record, and opens the pull request. Each part first looks whether it was done before. */
export async function publish({ step, mirror }: Project): Promise<void> {
  const { config } = step.runner;
  const { destination, pullRequest } = implied(step.task.publication, "publication");
  const commit = implied(step.task.commit, "commit");
  const remote = remoteOf(mirror.source, destination.remote, config);
  const url = await pushUrl(remote);
  if (!(await isDestination(step, url))) return step.report({ type: "redirect", url });

  await step.report({ type: "begin-push", diffSha: await measure(remote, commit) });
  const record = implied(await evidenceText(step.task, "record.json"), "signed record");
  const { commit: tip } = await fetchBranch(remote, destination.target);
  const merge = await mergeOf(step.task, remote, tip);
  // Until there is a pull request, the branch may have been deleted or replaced since an earlier push.
  if (!merge && !pullRequest) await push(step, remote, destination, tip);
  await pushRecord(remote, commit, record);
  if (merge) return step.report({ type: "merge", commit: merge });

  const site = siteOf(url, config);
  if (site) await openPullRequest(step, site, remote);
  await step.report({ type: "publish" });
}

/** The stored address has been through redaction, which hides one that a secret file also holds. */
export async function isDestination({ task, secrets }: Step, url: string): Promise<boolean> {
  return (await redact(url, secrets)) === task.publication?.destination.url;
}

/** The commit that has brought the task's change to `tip`, if one has. */
export function mergeOf({ id, commit, contract }: Task, { source }: Remote, tip: string): Promise<string | null> {
  const planning = planningPaths(id, contract?.rules.planningFolders);
  return findMerge(source, { commit: implied(commit, "commit"), planning }, tip);
}

async function measure({ source }: Remote, commit: string): Promise<string> {
  if (await isAncestor(source, commit, commit)) return (await diffIn(inCheckout(source), `${commit}^`, commit)).diffSha;
  throw new Fault("landing.commit_gone", `The commit ${commit} is no longer in ${source}; restore it, then retry.`);
}

/** A push takes the commit's history along, so commits that the remote has dropped would come back with it. */
async function push(step: Step, remote: Remote, { branch, target }: Destination, targetTip: string): Promise<void> {
  const [commit, base] = [implied(step.task.commit, "commit"), implied(step.task.base, "base")];
  await refuseEndedBranch(step.task, "reopen that and retry, or abort and request the change again");
  const tip = base.branch === target ? targetTip : (await fetchBranch(remote, base.branch)).commit;
  if (!(await isAncestor(remote.source, `${commit}^`, tip))) {
    const message = `${base.branch} on ${remote.name} was rewritten, and a push would bring back what it dropped; restore it and retry, or abort and request the change again.`;
    throw new Fault("landing.base_gone", message);
  }
  await pushBranch(remote, branch, commit);
  await step.report({ type: "push" });
}
