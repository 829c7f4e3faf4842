import { handler } from "@/app/api/_http/handler";
import { freshNotifications } from "@/lib/queries/notifications";

export const GET = handler(async ({ caller }) => ({ items: await freshNotifications(caller) }));
