import { blinded, isOutsideReviewer } from "@/app/api/_http/blind";
import { handler } from "@/app/api/_http/handler";
import { rotationModes } from "@/lib/domain/rotation/rotation";
import { spentOn } from "@/lib/domain/supervision/budget";
import { getTask, summarize } from "@/lib/queries/task";

export const GET = handler<{ id: string }>(async ({ caller, params }) => {
  const task = await getTask(params.id);
  if (isOutsideReviewer(caller)) return blinded(summarize(task));
  return {
    ...summarize(task),
    stopDetail: task.stop?.detail ?? null,
    // The read-back is in the coder's words, so it is served as evidence, which can be withheld.
    rotation: task.rotation && { ...task.rotation, readBack: undefined },
    rotationModes: rotationModes(task),
    spent: spentOn(Object.values(task.usage)),
  };
});
