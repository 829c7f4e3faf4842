import { fileResponse } from "@/app/api/_http/file";
import { handler } from "@/app/api/_http/handler";
import { evidenceArchive } from "@/lib/queries/evidence-archive";
import { getTask } from "@/lib/queries/task";

export const GET = handler<{ id: string }>(async ({ caller, params }) => {
  const task = await getTask(params.id);
  return fileResponse(await evidenceArchive(task, caller), `${task.id}-evidence.zip`);
});
