import { handler } from "@/app/api/_http/handler";
import { chooseNotifications } from "@/lib/commands/people/choose-notifications";

export const PUT = handler(async ({ caller, body }) => chooseNotifications(caller, await body()));
