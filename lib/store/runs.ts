import type { Run } from "@/lib/domain/proof/run";
import { getBlob, putBlob } from "./blobs";
import { database } from "./database";

export async function loadRun(key: string): Promise<Run | null> {
  const db = await database();
  const row = await db.run.findUnique({ where: { key } });
  const bytes = row && (await getBlob(db, row.sha));
  return bytes && JSON.parse(bytes.toString());
}

export async function saveRun(key: string, run: Run): Promise<void> {
  const db = await database();
  const sha = await putBlob(db, JSON.stringify(run));
  await db.run.upsert({ where: { key }, create: { key, sha }, update: { sha } });
}
