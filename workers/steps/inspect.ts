import { join } from "node:path";
import { recordInspection } from "@/lib/commands/runner/record-inspection";
import { clearLog } from "@/lib/commands/runner/record-trial";
import { dataDir } from "@/lib/config/environment";
import type { Offers } from "@/lib/domain/onboarding/offers";
import { Fault } from "@/lib/domain/reasons";
import { redactAll } from "@/lib/domain/secrets/redact";
import { database } from "@/lib/store/database";
import type { Job } from "@/lib/store/jobs";
import { loadRepository, type Repository } from "@/lib/store/repositories";
import { detect } from "@/workers/doctor/detect";
import { checkGit, requireSpace, toolChecks } from "@/workers/doctor/machine";
import { findOffers } from "@/workers/doctor/offers";
import { copySample } from "@/workers/doctor/sample";
import { runTrial } from "@/workers/doctor/trial";
import { inspectRepository } from "@/workers/git/inspect";
import { openMirror } from "@/workers/git/mirror";
import { ActivityLog } from "@/workers/runner/activity-log";
import { faultOf } from "@/workers/runner/faults";
import { mirrorFolder } from "@/workers/runner/folders";
import { knownSecrets } from "@/workers/runner/known-secrets";
import { inTurn } from "@/workers/runner/locks";
import type { Runner } from "@/workers/runner/runner";
import { checkSandbox } from "@/workers/sandbox/check";

/** What goes wrong is recorded on the repository, where the admin is looking. */
export async function runInspection(runner: Runner, job: Extract<Job, { kind: "inspect" }>): Promise<void> {
  const id = job.repositoryId;
  const inspectAloud = async (): Promise<Repository> => {
    const repository = await loadRepository(await database(), { id });
    const secrets = await knownSecrets(runner.config, repository);
    const log = new ActivityLog(id, () => secrets);
    if (!repository.detected) await clearLog(id);
    const say = (text: string): void => log.add("build", { kind: "output", text });
    return inspect(runner, id, say, true).finally(() => log.flush());
  };
  await (job.baseline ? runTrial(runner, id, inspectAloud) : inspectAloud()).catch(() => {});
}

/**
 * Checks the machine and the repository, and asks the build for settings if its files have changed. Throws what is
 * wrong. Every task's planning starts with it, so only an admin's own inspection looks for `offers`.
 */
export function inspect(
  runner: Runner,
  id: string,
  onOutput: (text: string) => void,
  forAdmin = false,
): Promise<Repository> {
  const once = async (): Promise<Repository | null> => {
    const repository = await loadRepository(await database(), { id });
    if (!runner.serves(repository))
      throw new Fault("conflict.runner", `${repository.name} has moved to another runner.`);
    let offers: Offers | undefined = repository.problem?.offers ?? repository.detected?.offers;
    try {
      requireSpace();
      await Promise.all([runner.refresh(), checkGit()]);
      const given = repository.path || (await copySample(join(dataDir(), "sample")));
      const { path, targetBranch } = await inspectRepository(given, repository.overrides.targetBranch);
      if (forAdmin) offers = await findOffers(path, targetBranch);
      await checkSandbox(runner.sandbox);
      const mirror = await openMirror(mirrorFolder(id), path);
      const located = { ...repository, path, overrides: { ...repository.overrides, targetBranch } };
      const { config, slots, shutdown: signal } = runner;
      const detected = await detect(located, { config, slots, mirror, onOutput, signal });
      for (const check of Object.values(toolChecks({ ...located, detected }))) await check();
      return await recordInspection(repository, { path, targetBranch, detected: { ...detected, offers } });
    } catch (error) {
      runner.shutdown.throwIfAborted();
      const { code, message, detail } = faultOf(error);
      const problem = await redactAll({ code, message, detail }, await knownSecrets(runner.config, repository));
      if (await recordInspection(repository, { problem: { ...problem, offers } })) throw error;
      return null;
    }
  };
  const untilRecorded = async (): Promise<Repository> => (await once()) ?? untilRecorded();
  return inTurn(`inspect ${id}`, untilRecorded);
}
