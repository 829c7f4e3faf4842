import { handler } from "@/app/api/_http/handler";
import { comment } from "@/lib/commands/people/comment";
import { summarize } from "@/lib/queries/task";

export const POST = handler<{ id: string }>(async ({ caller, params, body }) =>
  summarize(await comment(caller, params.id, await body())),
);
