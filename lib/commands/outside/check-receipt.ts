import { z } from "zod";
import { reportStep } from "@/lib/commands/runner/report-step";
import type { Caller } from "@/lib/domain/people";
import { parseInput } from "@/lib/domain/reasons";
import { redact } from "@/lib/domain/secrets/redact";
import type { State } from "@/lib/domain/task/states";
import { textSchema } from "@/lib/domain/text";
import { acceptorSchema, leftOutside } from "./left-outside";

export const receiptResultSchema = z.object({
  taskId: textSchema(60),
  decision: z.enum(["APPROVE_FOR_ACCEPTANCE", "SEND_BACK"]),
  reason: textSchema(10_000),
  acceptorId: acceptorSchema
    .optional()
    .describe("The outside reviewer that the work is meant for. It routes, and authenticates nobody."),
  diffSha: textSchema(200)
    .optional()
    .describe("The diff that was checked. The call is refused if the task has another."),
});

export async function checkReceipt(
  by: Caller,
  params: unknown,
): Promise<{ taskId: string; diffSha: string; state: State }> {
  const { taskId, decision, reason, acceptorId, diffSha: given } = parseInput(receiptResultSchema, params);
  const { task, sealed } = await leftOutside(taskId, "receipt");
  const diffSha = given ?? sealed.diffSha;
  const approved = decision === "APPROVE_FOR_ACCEPTANCE";
  const check = { checker: by.name, approved, reason: await redact(reason), diffSha, acceptorId };
  const { state } = await reportStep(task, { type: "check-receipt", ...check }, []);
  return { taskId, diffSha, state };
}
