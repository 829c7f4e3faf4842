import { currentEvidence, type EvidenceName, type EvidenceRef, findEvidence } from "@/lib/domain/evidence/evidence";
import { Fault } from "@/lib/domain/reasons";
import { damageReason } from "@/lib/domain/review/finalizer";
import type { Task } from "@/lib/domain/task/task";
import { getBlob } from "./blobs";
import { database } from "./database";

/** The bytes, which have been checked against their hash. */
export async function evidenceBytes({ name, sha }: EvidenceRef): Promise<Buffer> {
  const bytes = await getBlob(await database(), sha);
  if (bytes) return bytes;
  const { code, message } = damageReason([name]);
  throw new Fault(code, message);
}

/** Null when the task has no such evidence. */
export async function evidenceText(task: Task, name: EvidenceName, round?: number): Promise<string | null> {
  const ref = findEvidence(task.evidence, name, round);
  return ref ? (await evidenceBytes(ref)).toString() : null;
}

export async function evidenceJson<Shape>(task: Task, name: EvidenceName, round?: number): Promise<Shape | null> {
  return JSON.parse((await evidenceText(task, name, round)) ?? "null");
}

/** The names of the task's current evidence that is gone or no longer matches its hash. */
export async function damagedEvidence(task: Task): Promise<string[]> {
  const db = await database();
  const refs = currentEvidence(task.evidence);
  const blobs = await Promise.all(refs.map(({ sha }) => getBlob(db, sha)));
  return refs.filter((_, index) => !blobs[index]).map(({ name }) => name);
}
