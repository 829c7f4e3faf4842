import { z } from "zod";
import { targetFault } from "@/lib/domain/contract/check-proposal";
import { filterSchema } from "@/lib/domain/contract/proposal";
import { describeRun } from "@/lib/domain/evidence/documents";
import { withStatus } from "@/lib/domain/proof/inventory";
import { focusedPlan } from "@/lib/domain/proof/plans";
import { type BuildPlan, type Run, testId } from "@/lib/domain/proof/run";
import { gradleTaskSchema } from "@/lib/domain/toolchain";
import { type Tool, type ToolAnswer, tool } from "@/workers/agents/tools";
import { build } from "@/workers/proof/build";
import { examine } from "@/workers/proof/examine";
import { buildSuite } from "@/workers/proof/green";
import type { Ground } from "@/workers/proof/ground";
import { formattedFiles, type Tidy } from "@/workers/proof/tidy-workspace";
import { ok, refused } from "./answers";
import type { Errand } from "./errand";

const inputSchema = z.object({
  task: gradleTaskSchema.optional().describe("A test task, where Gradle builds."),
  filter: filterSchema.optional().describe("As in the contract's targetTests."),
});

/**
 * `run_checks` and `wait_for_result`. A `read` task builds nothing, so it has neither.
 * With `tidy`, a trial of the whole suite is formatted first, as the gate will be, so that a format check in it can pass.
 */
export function checkTools(ground: Ground, errand: Errand, currentTree: () => Promise<string>, tidy?: Tidy): Tool[] {
  if (ground.contract.profile === "read") return [];
  const description =
    "Builds a clean copy of the files and runs tests: the whole suite, or those that task and filter select. It spends no attempt.";

  async function check(input: z.infer<typeof inputSchema>): Promise<ToolAnswer> {
    const { toolchain } = ground.contract.rules;
    const asksAny = input.task || toolchain.kind === "command";
    const fault = asksAny && targetFault(input, { toolchain, testTasks: ground.settings.testTasks });
    if (fault) return refused([{ code: input.task ? "scope.unknown_task" : "scope.filter", message: fault }]);
    const plan = narrowPlan(ground, input);
    const asItIs: Tidy = async (tree) => ({ candidate: await examine(ground, tree), files: [] });
    const formatted = await (tidy && !plan ? tidy : asItIs)(await currentTree());
    if (formatted.failure) return refused([formatted.failure.refusal], { output: formatted.failure.output });
    const { tree, refusals } = formatted.candidate;
    if (refusals.length > 0) return refused(refusals);
    const run = await (plan
      ? build(ground, { purpose: "checks", tree, plan, reuse: passed })
      : buildSuite(ground, tree, "checks", passed));
    return ok("This was a trial, and proves nothing.", {
      passed: passed(run),
      tests: run.tests.length,
      failed: withStatus(run, "failed").slice(0, 50).map(testId),
      ...formattedFiles(formatted),
      output: describeRun(run),
    });
  }

  return [tool("run_checks", description, inputSchema, (input) => errand.start(() => check(input))), errand.waitTool];
}

function narrowPlan({ contract }: Ground, { task, filter }: z.infer<typeof inputSchema>): BuildPlan | null {
  if (!filter) return task ? { tasks: [task], focused: [] } : null;
  const { toolchain } = contract.rules;
  const tasks = task || toolchain.kind === "command" ? [task] : toolchain.test;
  return focusedPlan(tasks.map((each) => ({ task: each, filter })));
}

function passed(run: Run): boolean {
  return run.outcome === "finished" && run.tests.length > 0 && withStatus(run, "failed").length === 0;
}
