import { isDeepStrictEqual } from "node:util";
import type { PullRequest } from "@/lib/domain/publication/publication";
import { redactAll } from "@/lib/domain/secrets/redact";
import { missingToken } from "@/workers/forges/faults";
import { openForge } from "@/workers/forges/forge";
import { observe } from "@/workers/forges/observe";
import { siteOf } from "@/workers/forges/site";
import type { Answers } from "@/workers/forges/transport";
import { urlsOf } from "@/workers/git/remote/address";
import { fetchBranch } from "@/workers/git/remote/fetch";
import type { Remote } from "@/workers/git/remote/reach";
import type { Project } from "@/workers/steps/project";
import { implied, type Step } from "@/workers/steps/step";
import { isDestination, mergeOf } from "./publish";
import { remoteOf } from "./remote";

/** Looks once at a published change, and reports what is new. */
export async function look({ step, mirror }: Project, answers: Answers): Promise<void> {
  const { destination } = implied(step.task.publication, "publication");
  const remote = remoteOf(mirror.source, destination.remote, step.runner.config);
  const pullRequest = await lookAtForge(step, remote, answers);
  if (pullRequest?.state === "open") return;
  if (pullRequest?.state === "merged" && pullRequest.base === destination.target) {
    return step.report({ type: "merge", commit: pullRequest.mergeCommit });
  }
  // There is no forge, or it was merged into another branch, or a tool has pushed the change and closed it.
  const commit = await mergeOf(step.task, remote, (await fetchBranch(remote, destination.target)).commit);
  if (commit) await step.report({ type: "merge", commit });
  else if (pullRequest?.state === "closed") await step.report({ type: "close-unmerged" });
}

async function lookAtForge(step: Step, remote: Remote, answers: Answers): Promise<PullRequest | null> {
  const { destination, pullRequest: known } = implied(step.task.publication, "publication");
  if (!known) return null;
  const [url = ""] = await urlsOf(remote, "--push");
  const site = siteOf((await isDestination(step, url)) ? url : destination.url, step.runner.config);
  if (!site) return null;
  if (!site.token) throw missingToken(site);
  const pullRequest = await redactAll(await observe(await openForge(site, answers), known.number), step.secrets);
  if (!isDeepStrictEqual(pullRequest, known)) await step.report({ type: "observe", pullRequest });
  return pullRequest;
}
