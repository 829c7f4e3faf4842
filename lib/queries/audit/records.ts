import { readRecords } from "@/lib/attest/envelope";
import { commitOf } from "@/lib/attest/statement";
import type { Task } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";
import { evidenceJson, evidenceText } from "@/lib/store/evidence";
import { loadTask } from "@/lib/store/tasks";

export { publicKeys } from "@/lib/store/signing-key";

/** The signed record of each of a repository's landings, oldest first. */
export async function* recordsOf(repositoryId: string): AsyncGenerator<{ commit: string; text: string }> {
  const db = await database();
  const where = { type: "landed", task: { repositoryId } };
  for (const { taskId } of await db.event.findMany({ where, orderBy: { id: "asc" }, select: { taskId: true } })) {
    const text = (await evidenceText(await loadTask(db, taskId), "record.json")) ?? "";
    for (const { statement } of readRecords(text)) yield { commit: commitOf(statement), text };
  }
}

/** Why the record was not written as a note. Damaged evidence is reported where it is read. */
export async function noteFaultOf(task: Task): Promise<string | undefined> {
  return (await evidenceJson<{ noteFault?: string }>(task, "integration.json").catch(() => null))?.noteFault;
}
