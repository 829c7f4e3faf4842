import { handler } from "@/app/api/_http/handler";
import { getTask, summarize } from "@/lib/queries/task";

export const GET = handler<{ id: string }>(async ({ params }) => {
  const task = await getTask(params.id);
  return { ...summarize(task), stopDetail: task.stop?.detail ?? null };
});
