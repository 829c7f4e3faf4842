import { handler } from "@/app/api/_http/handler";
import { originOf } from "@/lib/auth/origin";
import { invitePerson } from "@/lib/commands/people/invite-person";

export const POST = handler(
  async ({ caller, request, body }) => invitePerson(caller, await body(), originOf(request)),
  201,
);
