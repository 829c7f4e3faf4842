import { handler } from "@/app/api/_http/handler";
import { answerQuestions } from "@/lib/commands/people/answer-questions";
import { summarize } from "@/lib/queries/task";

export const POST = handler<{ id: string }>(async ({ caller, params, body }) =>
  summarize(await answerQuestions(caller, params.id, await body())),
);
