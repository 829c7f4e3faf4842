import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { imageTypeOf } from "@/lib/domain/images";
import type { Caller } from "@/lib/domain/people";
import { Fault } from "@/lib/domain/reasons";
import { redact } from "@/lib/domain/secrets/redact";
import type { Attachment } from "@/lib/domain/task/notes";
import { oneLine } from "@/lib/domain/text";
import { putBlob } from "@/lib/store/blobs";
import { type Transaction, transaction } from "@/lib/store/database";
import { requireRole } from "./require";

export const LARGEST_ATTACHMENT = 10 * 2 ** 20;

/** Keeps an image or a log file, for a request or a comment to name by its ID. The bytes say which it is, not the name. */
export async function attachFile(caller: Caller, givenName: string, given: Uint8Array): Promise<Attachment> {
  requireRole(caller, "member");
  const name = oneLine(givenName, 100) || "attachment";
  if (given.length > LARGEST_ATTACHMENT)
    throw new Fault("limit.attachment", `${name} is larger than the limit of 10 MB.`);
  const image = imageTypeOf(given);
  if (!image && (!isUtf8(given) || given.includes(0))) {
    throw new Fault(
      "input.attachment",
      `${name} is neither a PNG, JPEG, GIF or WebP image nor UTF-8 text; save it as one.`,
    );
  }
  const bytes = image ? given : Buffer.from(await redact(new TextDecoder().decode(given)));
  return transaction(async (tx) => {
    const attachment = {
      id: randomUUID(),
      name,
      type: image ?? "text/plain",
      size: bytes.length,
      sha: await putBlob(tx, bytes),
    } as const;
    await tx.attachment.create({ data: attachment });
    return attachment;
  });
}

export async function attachmentsOf(tx: Transaction, ids: readonly string[]): Promise<Attachment[]> {
  const rows = await tx.attachment.findMany({ where: { id: { in: [...ids] } } });
  return ids.map((id) => {
    const row = rows.find((one) => one.id === id);
    if (row) return row as Attachment;
    throw new Fault("missing.attachment", `There is no attachment ${id}; upload the file again.`);
  });
}
