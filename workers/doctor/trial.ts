import { clearLog, recordTrial } from "@/lib/commands/runner/record-trial";
import { type Ran, summarize } from "@/lib/domain/onboarding/trial";
import { suitePlan } from "@/lib/domain/proof/plans";
import { redactAll } from "@/lib/domain/secrets/redact";
import { database } from "@/lib/store/database";
import { loadRepository, type Repository, settingsOf } from "@/lib/store/repositories";
import { openMirror } from "@/workers/git/mirror";
import { build } from "@/workers/proof/build";
import { fetchBase } from "@/workers/publish/remote";
import { ActivityLog } from "@/workers/runner/activity-log";
import { faultOf } from "@/workers/runner/faults";
import { mirrorFolder } from "@/workers/runner/folders";
import { knownSecrets } from "@/workers/runner/known-secrets";
import { inTurn } from "@/workers/runner/locks";
import type { Runner } from "@/workers/runner/runner";
import { implied } from "@/workers/steps/step";

/** Runs the baseline that an admin asked for, unless an earlier job has served that request. */
export function runTrial(runner: Runner, id: string, inspect: () => Promise<Repository>): Promise<void> {
  return inTurn(`trial ${id}`, async () => {
    const asked = await loadRepository(await database(), { id });
    const { trial } = asked;
    if (!trial || trial.state === "ran" || trial.state === "stopped") return;
    await clearLog(id);
    await recordTrial(id, { id: trial.id, state: "running" });
    try {
      await recordTrial(id, { id: trial.id, ...(await buildTip(runner, await inspect())) });
    } catch (error) {
      runner.shutdown.throwIfAborted();
      const { message, detail } = faultOf(error);
      const said = await redactAll({ message, detail }, await knownSecrets(runner.config, asked));
      await recordTrial(id, { id: trial.id, state: "stopped", ...said });
    }
  });
}

/** The very build that a task's baseline is, so that the first task reuses it. */
async function buildTip(runner: Runner, repository: Repository): Promise<Ran> {
  await runner.refresh();
  const settings = implied(settingsOf(repository), "inspected repository");
  const mirror = await openMirror(mirrorFolder(repository.id), repository.path);
  const { commit, tree } = await fetchBase(mirror, settings, runner.config);
  const secrets = await knownSecrets(runner.config, repository);
  const log = new ActivityLog(repository.id, () => secrets);
  const step = { runner, log, secrets, signal: runner.shutdown, task: { contract: null } };
  const plan = suitePlan(settings.toolchain, []);
  const run = await build(
    { step, repository, settings, mirror },
    { purpose: "baseline", tree, plan, reuse: () => false },
  ).finally(() => log.flush());
  return summarize(run, commit);
}
