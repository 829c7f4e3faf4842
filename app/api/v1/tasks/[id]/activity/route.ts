import { handler } from "@/app/api/_http/handler";
import { readActivity } from "@/lib/queries/activity";

export const GET = handler<{ id: string }>(({ params, query, caller }) => readActivity(params.id, query, caller));
