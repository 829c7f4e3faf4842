import { handler } from "@/app/api/_http/handler";
import { getTask, summarize } from "@/lib/queries/task";

export const GET = handler<{ id: string }>(async ({ params }) => summarize(await getTask(params.id)));
