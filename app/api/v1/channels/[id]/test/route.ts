import { handler } from "@/app/api/_http/handler";
import { testChannel } from "@/lib/commands/people/configure-channel";

export const POST = handler<{ id: string }>(({ caller, params }) => testChannel(caller, params.id), 202);
