import { cp, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { recordInspection } from "@/lib/commands/runner/record-inspection";
import { dataDir } from "@/lib/config/environment";
import { packageRoot } from "@/lib/config/package-root";
import { isBuildFile, isSecretFile } from "@/lib/domain/contract/protected";
import { redactAll } from "@/lib/domain/secrets/redact";
import { database } from "@/lib/store/database";
import type { Job } from "@/lib/store/jobs";
import { loadRepository, type Repository } from "@/lib/store/repositories";
import { createRepository } from "@/workers/git/create";
import { diffTrees } from "@/workers/git/diff";
import { checkoutTree } from "@/workers/git/folders";
import { inspectRepository } from "@/workers/git/inspect";
import { fetchTip, openMirror } from "@/workers/git/mirror";
import { listFiles } from "@/workers/git/trees";
import { faultOf } from "@/workers/runner/faults";
import { mirrorFolder } from "@/workers/runner/folders";
import { knownSecrets } from "@/workers/runner/known-secrets";
import { inTurn } from "@/workers/runner/locks";
import type { Runner } from "@/workers/runner/runner";
import { checkSandbox } from "@/workers/sandbox/check";

/** A failed inspection is recorded on the repository, where the admin is looking. */
export async function runInspection(runner: Runner, job: Extract<Job, { kind: "inspect" }>): Promise<void> {
  await inspect(runner, job.repositoryId, () => {}).catch(() => {});
}

/** Checks the repository, and asks its build for settings unless the build files are as they were. Throws what is wrong. */
export function inspect(runner: Runner, id: string, onOutput: (text: string) => void): Promise<Repository> {
  return inTurn(`inspect ${id}`, async () => {
    const repository = await loadRepository(await database(), { id });
    try {
      await runner.refresh();
      const given = repository.sample && !repository.path ? await copySample() : repository.path;
      const { path, targetBranch } = await inspectRepository(given, repository.overrides.targetBranch);
      await checkSandbox(runner.sandbox);
      const detected = await detect(runner, { ...repository, path }, targetBranch, onOutput);
      return await recordInspection(repository, { path, targetBranch, detected });
    } catch (error) {
      runner.shutdown.throwIfAborted();
      const { code, message, detail } = faultOf(error);
      const problem = await redactAll({ code, message, detail }, await knownSecrets(runner.config, repository));
      await recordInspection(repository, { problem });
      throw error;
    }
  });
}

async function detect(
  runner: Runner,
  repository: Repository,
  targetBranch: string,
  onOutput: (text: string) => void,
): Promise<Repository["detected"]> {
  const mirror = await openMirror(mirrorFolder(repository.id), repository.path);
  const { tree } = await fetchTip(mirror, targetBranch);
  if (repository.detected) {
    const { changes } = await diffTrees(mirror, repository.detected.tree, tree);
    if (!changes.some(({ path }) => isBuildFile(path) || isSecretFile(path))) return { ...repository.detected, tree };
  }
  const detected = await runner.slots.detect({
    repository,
    toolchain: repository.overrides.toolchain,
    copyFiles: repository.overrides.copyFiles ?? [],
    homeInputs: repository.overrides.homeInputs,
    hosts: repository.overrides.dependencyHosts ?? [],
    checkout: (folder, state) => checkoutTree(mirror, tree, folder, state),
    onOutput,
    signal: runner.shutdown,
  });
  return { ...detected, tree, secretFiles: (await listFiles(mirror, tree)).filter(isSecretFile) };
}

/** Built aside and then renamed, so that a sample which is there is whole. */
async function copySample(): Promise<string> {
  const folder = join(dataDir(), "sample");
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await cp(join(packageRoot, "examples", "calculator"), draft, { recursive: true });
  // npm leaves files named .gitignore out of a package.
  await rename(join(draft, "gitignore"), join(draft, ".gitignore"));
  await createRepository(draft, { name: "Countersign sample", email: "sample@example.com" });
  await rm(folder, { recursive: true, force: true });
  await rename(draft, folder);
  return folder;
}
