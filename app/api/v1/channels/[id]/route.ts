import { handler } from "@/app/api/_http/handler";
import { removeChannel } from "@/lib/commands/people/configure-channel";

export const DELETE = handler<{ id: string }>(({ caller, params }) => removeChannel(caller, params.id));
