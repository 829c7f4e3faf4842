import { z } from "zod";
import { needsRed } from "@/lib/domain/contract/contract";
import { describeRun } from "@/lib/domain/evidence/documents";
import { redOf } from "@/lib/domain/proof/red";
import { type Receipt, receiptGaps, receiptSchema } from "@/lib/domain/review/receipt";
import { count, oneLine, textSchema } from "@/lib/domain/text";
import { evidenceText } from "@/lib/store/evidence";
import { type Tool, type ToolAnswer, tool } from "@/workers/agents/tools";
import { examine } from "@/workers/proof/examine";
import type { Formatted } from "@/workers/proof/format";
import type { Ground } from "@/workers/proof/ground";
import { prove } from "@/workers/proof/prove";
import { recordRed } from "@/workers/proof/red";
import { formattedFiles, workspaceTidier } from "@/workers/proof/tidy-workspace";
import { inTurn } from "@/workers/runner/locks";
import { END_TURN, ok, refused } from "./answers";
import type { Errand } from "./errand";
import { checkTools } from "./run-checks";

const redSchema = z.object({
  expectedFailure: textSchema(2000).describe("Text that the failure must contain, such as the assertion's message."),
});

export function coderTools(ground: Ground, errand: Errand, snapshot: () => Promise<string>): Tool[] {
  const tidy = workspaceTidier(ground, snapshot);
  const red = tool(
    "record_red",
    "Has the runner see the focused tests fail as you predict. Call it after writing the test and before the change.",
    redSchema,
    ({ expectedFailure }) => errand.start(async () => proveRed(ground, await snapshot(), expectedFailure)),
  );
  return [
    ...(needsRed(ground.contract) ? [red] : []),
    tool(
      "submit_work",
      "Hands in your work for proof and review. A refusal spends an attempt.",
      receiptSchema,
      (receipt) => errand.start(async () => submit(ground, await tidy(await snapshot()), receipt)),
    ),
    tool(
      "report_progress",
      "Leaves a short note for the people who watch.",
      z.object({ note: textSchema(2000) }),
      ({ note }) => noteProgress(ground, note),
    ),
    tool(
      "report_blocked",
      "Stops the task and calls a person. Say what is in the way and what you need.",
      z.object({ reason: textSchema(10_000) }),
      ({ reason }) => block(ground, reason),
    ),
    ...checkTools(ground, errand, snapshot, tidy),
  ];
}

async function proveRed(ground: Ground, tree: string, expectedFailure: string): Promise<ToolAnswer> {
  const candidate = await examine(ground, tree);
  if (candidate.refusals.length > 0) return refused(candidate.refusals);
  const { report, refusal } = await recordRed(ground, candidate, expectedFailure);
  if (refusal) return refused([refusal], { output: describeRun(report.run) });
  const red = redOf(report, ground.startTree);
  await ground.step.report({ type: "record-red", red }, { runner: { "red.json": report } });
  return ok("RED is recorded. Make the change, then call submit_work.", { failed: report.tests });
}

async function submit(ground: Ground, formatted: Formatted, receipt: Receipt): Promise<ToolAnswer> {
  const { step, contract, base } = ground;
  const { refusals, output, sealed, evidence, changedFiles } = await prove(ground, formatted);
  const [first, ...others] = refusals;
  if (first) {
    await step.report({ type: "refuse-work", refusals: [first, ...others], output }, { runner: evidence });
    const left = contract.rules.maxFixLoops + 1 - step.task.refusedSubmissions;
    const next = step.isOver ? `No attempts remain. ${END_TURN}` : `You have ${count(left, "more attempt")}.`;
    return refused(refusals, { output, ...formattedFiles(formatted), next });
  }
  const reads = contract.profile === "read";
  const { report, ...narrative } = receipt;
  const facts = { branch: base.branch, changedFiles };
  await step.report(
    {
      type: "seal",
      sealed,
      sandboxed: step.runner.sandbox.mode === "required",
      receiptGaps: receiptGaps(receipt, reads),
    },
    {
      runner: evidence,
      coder: { "receipt.json": { ...narrative, ...facts }, "report.md": reads ? report : undefined },
    },
  );
  return ok(`Your work is sealed. ${END_TURN}`);
}

function noteProgress({ step }: Ground, note: string): Promise<ToolAnswer> {
  return inTurn(`progress ${step.task.id}`, async () => {
    const before = (await evidenceText(step.task, "progress.md")) ?? "# Progress\n\n";
    const line = `- ${new Date().toISOString()}: ${oneLine(note, 2000)}\n`;
    await step.report({ type: "attach" }, { coder: { "progress.md": before + line } });
    return ok("Go on.");
  });
}

async function block({ step }: Ground, reason: string): Promise<ToolAnswer> {
  const message = `The coder cannot go on: ${oneLine(reason, 400)}`;
  await step.report({ type: "stop", reason: { code: "agent.blocked", message }, detail: reason });
  return ok(`A person will answer. ${END_TURN}`);
}
