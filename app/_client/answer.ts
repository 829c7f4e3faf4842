import type { Answer } from "@/app/_server/answer";

/** A server action's value. Its refusal is thrown, as the API's is. */
export async function answered<Value>(action: Promise<Answer<Value>>): Promise<Value> {
  const answer = await action;
  if ("error" in answer) throw new Error(answer.error);
  return answer.value;
}
