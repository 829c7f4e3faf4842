import { handler } from "@/app/api/_http/handler";
import { assignTask } from "@/lib/commands/people/assign-task";
import { summarize } from "@/lib/queries/task";

export const PUT = handler<{ id: string }>(async ({ caller, params, body }) =>
  summarize(await assignTask(caller, params.id, await body())),
);
