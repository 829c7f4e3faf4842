import { handler } from "@/app/api/_http/handler";
import { revokeToken } from "@/lib/commands/people/manage-tokens";

export const DELETE = handler<{ id: string }>(({ caller, params }) => revokeToken(caller, params.id));
