import { handler } from "@/app/api/_http/handler";
import { historyOf } from "@/lib/queries/history";
import { getTask } from "@/lib/queries/task";

export const GET = handler<{ id: string }>(async ({ params }) => ({
  items: await historyOf((await getTask(params.id)).id),
}));
