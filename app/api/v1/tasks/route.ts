import { handler } from "@/app/api/_http/handler";
import { createTask } from "@/lib/commands/people/create-task";
import { listTasks } from "@/lib/queries/list-tasks";
import { summarize } from "@/lib/queries/task";

export const GET = handler(({ query }) => listTasks(query));

export const POST = handler(async ({ caller, body }) => summarize(await createTask(caller, await body())), 201);
