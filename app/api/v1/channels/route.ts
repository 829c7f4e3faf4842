import { handler } from "@/app/api/_http/handler";
import { addChannel } from "@/lib/commands/people/configure-channel";

export const POST = handler(async ({ caller, body }) => addChannel(caller, await body()), 201);
