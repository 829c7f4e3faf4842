import type { RunnerConfig } from "@/lib/config/runner";
import { isBuildFile, isSecretFile } from "@/lib/domain/contract/protected";
import { DEFAULT_REMOTE } from "@/lib/domain/settings";
import type { Repository } from "@/lib/store/repositories";
import { diffTrees } from "@/workers/git/diff";
import type { Mirror } from "@/workers/git/mirror";
import { listFiles } from "@/workers/git/trees";
import { fetchBase } from "@/workers/publish/remote";
import { checkoutForBuild } from "@/workers/steps/checkout";
import type { BuildJob } from "@/workers/toolchains/job";
import type { Slots } from "@/workers/toolchains/slots";

/** A repository whose root and target branch are known. */
export type Located = Repository & { overrides: { targetBranch: string } };

export interface Workplace extends Pick<BuildJob, "onOutput" | "signal"> {
  config: RunnerConfig;
  slots: Slots;
  mirror: Mirror;
}

/** Asks the target branch's build for its settings, unless the build files are as they were. */
export async function detect(repository: Located, place: Workplace): Promise<NonNullable<Repository["detected"]>> {
  const { config, slots, mirror } = place;
  const { tree } = await fetchBase(
    mirror,
    { landing: "local", remote: DEFAULT_REMOTE, ...repository.overrides },
    config,
  );
  if (repository.detected) {
    const { changes } = await diffTrees(mirror, repository.detected.tree, tree);
    if (!changes.some(({ path }) => isBuildFile(path) || isSecretFile(path))) return { ...repository.detected, tree };
  }
  const files = await listFiles(mirror, tree);
  const detected = await slots.detect({ ...jobFor(repository, tree, place), files });
  return { ...detected, tree, secretFiles: files.filter(isSecretFile) };
}

/** With only what an admin chose. */
export function jobFor(repository: Repository, tree: string, { mirror, onOutput, signal }: Workplace): BuildJob {
  const { toolchain, copyFiles = [], homeInputs, dependencyHosts: hosts = [] } = repository.overrides;
  const checkout = checkoutForBuild(mirror, tree);
  return { repository, toolchain, copyFiles, homeInputs, hosts, checkout, onOutput, signal };
}
