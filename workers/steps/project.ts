import { settingsFor } from "@/lib/domain/contract/contract";
import type { Settings } from "@/lib/domain/settings";
import type { Base } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";
import { loadRepository, type Repository, settingsOf } from "@/lib/store/repositories";
import { preflight } from "@/workers/doctor/preflight";
import { type Mirror, openMirror } from "@/workers/git/mirror";
import { fetchBase } from "@/workers/publish/remote";
import { refuseEndedBranch, withFollowedBranch } from "@/workers/publish/target";
import { mirrorFolder } from "@/workers/runner/folders";
import { knownSecrets } from "@/workers/runner/known-secrets";
import { unlessAborted } from "@/workers/runner/locks";
import { inspect } from "./inspect";
import { implied, type Step } from "./step";

/** A step, with the repository that it works on. */
export interface Project {
  step: Step;
  repository: Repository;
  settings: Settings;
  mirror: Mirror;
}

/** Planning is the preflight, so it always inspects the repository again. */
export async function openProject(step: Step): Promise<Project> {
  const { runner, task } = step;
  await runner.refresh();
  let repository = await loadRepository(await database(), { id: task.repository.id });
  step.secrets = await knownSecrets(runner.config, repository);
  if (task.state === "PLANNING" || !settingsOf(repository)) {
    const inspected = inspect(runner, repository.id, (text) => step.log.add("build", { kind: "output", text }));
    repository = await unlessAborted(inspected, step.signal);
    await runner.refresh();
    step.secrets = await knownSecrets(runner.config, repository);
  }
  const mirror = await openMirror(mirrorFolder(repository.id), repository.path);
  const settings = settingsFor(task, implied(settingsOf(repository), "inspected repository"));
  const project = { step, repository, mirror, settings: await withFollowedBranch(task, settings) };
  if (task.state === "PLANNING") preflight(project);
  return project;
}

export async function tipOf({ mirror, step, settings }: Project): Promise<Base> {
  const { contract } = step.task;
  const target = contract ? { ...contract.rules, targetBranch: contract.targetBranch } : settings;
  await refuseEndedBranch(step.task, "redo the task on the new base");
  return { branch: target.targetBranch, ...(await fetchBase(mirror, target, step.runner.config)) };
}
