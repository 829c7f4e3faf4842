import { handler } from "@/app/api/_http/handler";
import { requestFollowUp } from "@/lib/commands/people/follow-up";
import { summarize } from "@/lib/queries/task";

export const POST = handler<{ id: string }>(
  async ({ caller, params, body }) => summarize(await requestFollowUp(caller, params.id, await body())),
  201,
);
