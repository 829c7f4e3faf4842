import type { Trial } from "@/lib/domain/onboarding/trial";
import { transaction } from "@/lib/store/database";
import { loadRepository } from "@/lib/store/repositories";

/** Does nothing if the admin has asked for another since. */
export function recordTrial(id: string, trial: Trial): Promise<void> {
  return transaction(async (tx) => {
    if ((await loadRepository(tx, { id })).trial?.id !== trial.id) return;
    await tx.repository.update({ where: { id }, data: { trial: JSON.stringify(trial) } });
  });
}

/** A repository's log holds the output of its latest inspection or baseline alone. */
export async function clearLog(repositoryId: string): Promise<void> {
  await transaction((tx) => tx.logChunk.deleteMany({ where: { taskId: repositoryId } }));
}
