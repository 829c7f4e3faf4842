import { handler } from "@/app/api/_http/handler";
import { originOf } from "@/lib/auth/origin";
import { issueReset } from "@/lib/commands/people/reset-password";

export const POST = handler<{ email: string }>(
  ({ caller, params, request }) => issueReset(caller, params.email, originOf(request)),
  201,
);
