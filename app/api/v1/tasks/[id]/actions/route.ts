import { handler } from "@/app/api/_http/handler";
import { takeAction } from "@/lib/commands/people/take-action";
import { summarize } from "@/lib/queries/task";

export const POST = handler<{ id: string }>(async ({ caller, params, body }) =>
  summarize(await takeAction(caller, params.id, await body())),
);
