import type { RunnerConfig } from "@/lib/config/runner";
import type { Settings } from "@/lib/domain/settings";
import { fetchTip, type Mirror } from "@/workers/git/mirror";
import { pushUrl } from "@/workers/git/remote/address";
import { fetchBranch } from "@/workers/git/remote/fetch";
import { fetchContents } from "@/workers/git/remote/lfs";
import type { Remote } from "@/workers/git/remote/reach";
import { endProcesses, markedProcesses } from "@/workers/sandbox/processes";

export function remoteOf(source: string, name: string, { remotes }: RunnerConfig): Remote {
  const endMarked = (marker: string): Promise<void> => endProcesses(() => markedProcesses(marker));
  return { source, name, seconds: remotes.timeoutSeconds, endMarked };
}

/** What a task would start from now, in the mirror: the local branch's tip, or the remote's, freshly fetched. */
export async function fetchBase(
  mirror: Mirror,
  { targetBranch, landing, remote: name }: Pick<Settings, "targetBranch" | "landing" | "remote">,
  config: RunnerConfig,
): Promise<{ commit: string; tree: string }> {
  if (landing === "local") return fetchTip(mirror, targetBranch);
  const remote = remoteOf(mirror.source, name, config);
  // A remote that could not be published to should stop the task now, not after three approvals.
  await pushUrl(remote);
  const tip = await fetchBranch(remote, targetBranch);
  await fetchContents(remote, tip.commit);
  return fetchTip(mirror, targetBranch, async () => tip);
}
