import { handler } from "@/app/api/_http/handler";
import { getTask } from "@/lib/queries/task";

export const GET = handler<{ id: string }>(async ({ params }) => ({ items: (await getTask(params.id)).evidence }));
