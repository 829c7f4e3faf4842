import { randomUUID } from "node:crypto";
import { z } from "zod";
import { reportStep } from "@/lib/commands/runner/report-step";
import { evidenceFile } from "@/lib/domain/evidence/evidence";
import type { Caller } from "@/lib/domain/people";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { jsonText, textSchema } from "@/lib/domain/text";
import { type Bundle, bundleOf } from "@/lib/store/bundle";
import { acceptorSchema, leftOutside } from "./left-outside";

export const reviewRequestSchema = z.object({ taskId: textSchema(60), acceptorId: acceptorSchema });

/** Opens a reviewer's session, in place of any earlier one. Its ID names the task's attempt, and so one sealed diff. */
export async function openReview(
  by: Caller,
  params: unknown,
): Promise<{ acceptanceId: string; taskId: string; diffSha: string; bundle: Bundle }> {
  const { taskId, acceptorId } = parseInput(reviewRequestSchema, params);
  const { task, sealed } = await leftOutside(taskId, "review");
  if ((task.acceptorId ?? acceptorId) !== acceptorId) {
    throw new Fault("forbidden.acceptor", `The receipt check named ${task.acceptorId} to review ${taskId}.`);
  }
  const id = `${taskId}.${task.attempt}.${randomUUID()}`;
  const session = { id, agentSessionId: by.id, agent: `${acceptorId} (outside)`, model: null, scripted: false };
  const bundle = await bundleOf(task);
  const kept = evidenceFile("runner", "bundle.json", jsonText(bundle));
  await reportStep(task, { type: "open-session", role: "reviewer", session, sandboxed: true }, [kept]);
  return { acceptanceId: id, taskId, diffSha: sealed.diffSha, bundle };
}
