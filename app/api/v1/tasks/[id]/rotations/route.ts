import { handler } from "@/app/api/_http/handler";
import { rotateCoder } from "@/lib/commands/people/rotate-coder";
import { summarize } from "@/lib/queries/task";

export const POST = handler<{ id: string }>(
  async ({ caller, params, body }) => summarize(await rotateCoder(caller, params.id, await body())),
  202,
);
