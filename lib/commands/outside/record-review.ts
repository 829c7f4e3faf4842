import { z } from "zod";
import { reportStepIn } from "@/lib/commands/runner/report-step";
import { type EvidenceName, evidenceFile } from "@/lib/domain/evidence/evidence";
import type { Caller } from "@/lib/domain/people";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { outsideVerdictSchema, toVerdict } from "@/lib/domain/review/outside-verdict";
import { reviewFiles, unknownCriterion } from "@/lib/domain/review/review-files";
import type { Verdict } from "@/lib/domain/review/verdict";
import { redactAll } from "@/lib/domain/secrets/redact";
import type { Task } from "@/lib/domain/task/task";
import type { Bundle } from "@/lib/store/bundle";
import { transaction } from "@/lib/store/database";
import { evidenceJson } from "@/lib/store/evidence";
import { enqueue } from "@/lib/store/jobs";
import { leftOutside } from "./left-outside";

export const reviewResultSchema = z.object({
  acceptanceId: z
    .string()
    .max(200)
    .regex(/^TASK-[A-Z0-9-]+\.\d+\./, "expected what create_acceptance answered"),
  results: outsideVerdictSchema,
});

/** The runner then finalizes it like any verdict, so at best the task reaches a person. */
export async function recordReview(
  by: Caller,
  params: unknown,
): Promise<{ taskId: string; diffSha: string; verdict?: Verdict["verdict"] }> {
  const { acceptanceId, results } = parseInput(reviewResultSchema, params);
  const [taskId = ""] = acceptanceId.split(".");
  const { task, contract, sealed } = await leftOutside(taskId, "review");
  requireOpen(task, acceptanceId, by);
  const verdict = toVerdict(await redactAll(results), task.findings);
  const fault = unknownCriterion(contract, verdict);
  if (fault) throw new Fault("input.invalid", fault);

  const inputs = Object.keys((await evidenceJson<Bundle>(task, "bundle.json")) ?? {});
  const files = Object.entries(reviewFiles(task, contract, verdict, inputs)).map(([name, text]) =>
    evidenceFile("reviewer", name as EvidenceName, text),
  );
  return transaction(async (tx) => {
    const judged = await reportStepIn(tx, task, { type: "judge", verdict }, files);
    requireOpen(judged, acceptanceId, by);
    await enqueue(tx, { kind: "step", taskId, attempt: task.attempt });
    return { taskId, diffSha: sealed.diffSha, verdict: judged.verdict?.verdict };
  });
}

function requireOpen({ id, attempt, sessions: { reviewer } }: Task, acceptanceId: string, by: Caller): void {
  const isCurrent = reviewer?.id === acceptanceId && acceptanceId.startsWith(`${id}.${attempt}.`);
  if (isCurrent && reviewer.agentSessionId === by.id) return;
  throw new Fault(
    "conflict.stale",
    "That acceptance is not yours, or a newer diff or review has replaced it; call create_acceptance again.",
  );
}
