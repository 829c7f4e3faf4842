import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { redact } from "@/lib/domain/secrets/redact";
import type { Attachment } from "@/lib/domain/task/notes";
import { getBlob } from "@/lib/store/blobs";
import { database } from "@/lib/store/database";
import { foldersOf } from "@/workers/runner/folders";
import type { Step } from "@/workers/steps/step";

/** Named by ID, so that a person's file name is never a path. */
export function attachmentPath(taskId: string, { id, type }: Attachment): string {
  return join(foldersOf(taskId).attachments, `${id}.${type === "text/plain" ? "txt" : type.replace("image/", "")}`);
}

/** Writes out what people attached to the task. Gives the folders that an agent must be able to read for them. */
export async function layAttachments({ task, secrets }: Step): Promise<string[]> {
  const attachments = [task, ...task.notes].flatMap((written) => written.attachments ?? []);
  if (attachments.length === 0) return [];
  const { attachments: folder } = foldersOf(task.id);
  await mkdir(folder, { recursive: true });
  for (const attachment of attachments) {
    const bytes = (await getBlob(await database(), attachment.sha)) ?? Buffer.alloc(0);
    // Only the runner knows the values in the checkout's secret files.
    const content = attachment.type === "text/plain" ? await redact(bytes.toString(), secrets) : bytes;
    await writeFile(attachmentPath(task.id, attachment), content);
  }
  return [folder];
}
