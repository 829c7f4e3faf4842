import { handler } from "@/app/api/_http/handler";
import { rotationModes } from "@/lib/domain/rotation/rotation";
import { spentOn } from "@/lib/domain/supervision/budget";
import { getTask, summarize } from "@/lib/queries/task";

export const GET = handler<{ id: string }>(async ({ params }) => {
  const task = await getTask(params.id);
  return {
    ...summarize(task),
    stopDetail: task.stop?.detail ?? null,
    rotation: task.rotation,
    rotationModes: rotationModes(task),
    spent: spentOn(Object.values(task.usage)),
  };
});
