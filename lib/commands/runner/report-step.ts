import type { EvidenceFile } from "@/lib/domain/evidence/evidence";
import type { Report } from "@/lib/domain/task/commands";
import type { Task } from "@/lib/domain/task/task";
import { putBlob } from "@/lib/store/blobs";
import { type Transaction, transaction } from "@/lib/store/database";
import { applyCommand } from "@/lib/store/tasks";

type Attempt = Pick<Task, "id" | "attempt">;

/** Stores the evidence with the command, or neither. */
export function reportStep(attempt: Attempt, report: Report, files: readonly EvidenceFile[]): Promise<Task> {
  return transaction((tx) => reportStepIn(tx, attempt, report, files));
}

export async function reportStepIn(
  tx: Transaction,
  { id, attempt }: Attempt,
  report: Report,
  files: readonly EvidenceFile[],
): Promise<Task> {
  const evidence = [];
  for (const { content, ...file } of files) {
    evidence.push({ ...file, sha: await putBlob(tx, content), size: Buffer.byteLength(content) });
  }
  return applyCommand(tx, id, { ...report, attempt, evidence });
}
