import { blinded, isOutsideReviewer } from "@/app/api/_http/blind";
import { handler } from "@/app/api/_http/handler";
import { createTask } from "@/lib/commands/people/create-task";
import { listTasks } from "@/lib/queries/list-tasks";
import { summarize } from "@/lib/queries/task";

export const GET = handler(async ({ caller, query }) => {
  const page = await listTasks(query);
  return isOutsideReviewer(caller) ? { ...page, items: page.items.map(blinded) } : page;
});

export const POST = handler(
  async ({ caller, request, body }) =>
    summarize(await createTask(caller, await body(), request.headers.get("Idempotency-Key"))),
  201,
);
