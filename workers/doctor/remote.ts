import type { RunnerConfig } from "@/lib/config/runner";
import { DEFAULT_REMOTE } from "@/lib/domain/settings";
import { missingToken } from "@/workers/forges/faults";
import { siteOf } from "@/workers/forges/site";
import { pushUrl } from "@/workers/git/remote/address";
import { remoteFault } from "@/workers/git/remote/faults";
import { reach } from "@/workers/git/remote/reach";
import { remoteOf } from "@/workers/publish/remote";
import type { Located } from "./detect";

/** It only lists the remote: a fetch would compete with a worker's for the same ref. */
export async function checkRemote({ path, overrides }: Located, config: RunnerConfig): Promise<string> {
  const remote = remoteOf(path, overrides.remote ?? DEFAULT_REMOTE, config);
  const site = siteOf(await pushUrl(remote), config);
  const outcome = await reach(remote, ["ls-remote", "--heads", remote.name, overrides.targetBranch]);
  if (outcome.exitCode !== 0) throw remoteFault(remote, outcome);
  if (site && !site.token) throw missingToken(site);
  return `${remote.name} answers, and ${site ? `there is a token for ${site.host}` : "is no known forge, so publishing only pushes"}`;
}
