import { gunzipSync, gzipSync } from "node:zlib";
import { sha256 } from "@/lib/domain/hash";
import type { Transaction } from "./database";

/** Stores the bytes and returns their SHA-256. Storing them again repairs a row that was altered. */
export async function putBlob(db: Transaction, bytes: Uint8Array | string): Promise<string> {
  const sha = sha256(bytes);
  const packed = { bytes: gzipSync(bytes) };
  await db.blob.upsert({ where: { sha }, create: { sha, ...packed }, update: packed, select: { sha: true } });
  return sha;
}

/** Null unless the stored bytes are exactly those that `sha` names. */
export async function getBlob(db: Transaction, sha: string): Promise<Buffer | null> {
  const row = await db.blob.findUnique({ where: { sha } });
  const bytes = row && unpack(row.bytes);
  return bytes && sha256(bytes) === sha ? bytes : null;
}

function unpack(packed: Uint8Array): Buffer | null {
  try {
    return gunzipSync(packed);
  } catch {
    return null;
  }
}
