import { handler } from "@/app/api/_http/handler";
import { scheduleTask } from "@/lib/commands/people/schedule-task";
import { summarize } from "@/lib/queries/task";

export const PATCH = handler<{ id: string }>(async ({ caller, params, body }) =>
  summarize(await scheduleTask(caller, params.id, await body())),
);
