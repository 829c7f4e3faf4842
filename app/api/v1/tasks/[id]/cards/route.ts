import { handler } from "@/app/api/_http/handler";
import { issueCard } from "@/lib/commands/people/issue-card";

export const POST = handler<{ id: string }>(async ({ caller, params, body }) =>
  issueCard(caller, params.id, await body()),
);
