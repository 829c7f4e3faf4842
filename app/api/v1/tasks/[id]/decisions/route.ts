import { handler } from "@/app/api/_http/handler";
import { originOf } from "@/lib/auth/origin";
import { decideGate } from "@/lib/commands/people/decide-gate";
import { summarize } from "@/lib/queries/task";

export const POST = handler<{ id: string }>(async ({ caller, params, body, request }) =>
  summarize(await decideGate(caller, params.id, await body(), originOf(request))),
);
