import { handler } from "@/app/api/_http/handler";
import { revokeInvitation } from "@/lib/commands/people/invite-person";

export const DELETE = handler<{ id: string }>(async ({ caller, params }) => {
  await revokeInvitation(caller, params.id);
  return { id: params.id };
});
