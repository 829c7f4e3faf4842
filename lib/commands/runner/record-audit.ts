import { putBlob } from "@/lib/store/blobs";
import { transaction } from "@/lib/store/database";
import { applyCommand, loadTask } from "@/lib/store/tasks";

/** An audit belongs to no attempt, so its report is attached to whichever is the current one. */
export async function recordAudit(taskId: string, report: string): Promise<void> {
  await transaction(async (tx) => {
    const { attempt } = await loadTask(tx, taskId);
    const file = { sha: await putBlob(tx, report), size: Buffer.byteLength(report) };
    const evidence = [{ name: "rotation-audit.md", producer: "runner", ...file } as const];
    await applyCommand(tx, taskId, { type: "attach", attempt, evidence });
  });
}
