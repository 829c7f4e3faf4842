import { Fault } from "@/lib/domain/reasons";
import { getBlob } from "@/lib/store/blobs";
import { database } from "@/lib/store/database";

export async function readAttachment(id: string): Promise<{ type: string; bytes: Buffer }> {
  const db = await database();
  const row = /^[\da-f-]{36}$/.test(id) ? await db.attachment.findUnique({ where: { id } }) : null;
  const bytes = row && (await getBlob(db, row.sha));
  if (!bytes) throw new Fault("missing.attachment", "There is no such attachment, or it no longer matches its hash.");
  return { type: row.type, bytes };
}
