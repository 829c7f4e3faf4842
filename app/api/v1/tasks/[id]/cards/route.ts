import { handler } from "@/app/api/_http/handler";
import { originOf } from "@/lib/auth/origin";
import { issueCard } from "@/lib/commands/people/issue-card";

export const POST = handler<{ id: string }>(async ({ caller, params, body, request }) =>
  issueCard(caller, params.id, await body(), originOf(request)),
);
