import type { Reason } from "@/lib/domain/reasons";
import { phaseOf } from "@/lib/domain/task/phase";
import { transaction } from "@/lib/store/database";
import type { Job } from "@/lib/store/jobs";
import { applyCommand, loadTask } from "@/lib/store/tasks";

/** Records why a job cannot go on, where its people will look. A task that has moved on is left alone. */
export function stopJob(job: Job, { code, message }: Reason): Promise<void> {
  const reason = { code, message };
  return transaction(async (tx) => {
    if (job.kind === "inspect") {
      await tx.repository.updateMany({ where: { id: job.repositoryId }, data: { problem: JSON.stringify(reason) } });
      return;
    }
    if (job.kind !== "step") return;
    const task = await loadTask(tx, job.taskId);
    const { id, attempt } = task;
    if (attempt !== job.attempt || phaseOf(task).turn !== "machine") return;
    await applyCommand(tx, id, { type: "stop", reason, attempt, evidence: [] });
  });
}
