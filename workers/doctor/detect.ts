import { isBuildFile, isSecretFile } from "@/lib/domain/contract/protected";
import type { Repository } from "@/lib/store/repositories";
import { diffTrees } from "@/workers/git/diff";
import { checkoutTree } from "@/workers/git/folders";
import { fetchTip, type Mirror } from "@/workers/git/mirror";
import { listFiles } from "@/workers/git/trees";
import type { BuildJob } from "@/workers/toolchains/job";
import type { Slots } from "@/workers/toolchains/slots";

/** A repository whose root and target branch are known. */
export type Located = Repository & { overrides: { targetBranch: string } };

export interface Workplace extends Pick<BuildJob, "onOutput" | "signal"> {
  slots: Slots;
  mirror: Mirror;
}

/** Asks the target branch's build for its settings, unless the build files are as they were. */
export async function detect(repository: Located, place: Workplace): Promise<NonNullable<Repository["detected"]>> {
  const { slots, mirror } = place;
  const { tree } = await fetchTip(mirror, repository.overrides.targetBranch);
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
  const checkout: BuildJob["checkout"] = (folder, state) => checkoutTree(mirror, tree, folder, state);
  return { repository, toolchain, copyFiles, homeInputs, hosts, checkout, onOutput, signal };
}
