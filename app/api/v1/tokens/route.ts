import { handler } from "@/app/api/_http/handler";
import { issueToken } from "@/lib/commands/people/manage-tokens";

export const POST = handler(async ({ caller, body }) => issueToken(caller, await body()), 201);
