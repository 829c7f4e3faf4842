import { z } from "zod";
import { unknownTestTask } from "@/lib/domain/contract/check-proposal";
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
import { ok, refused } from "./answers";
import type { Errand } from "./errand";

const inputSchema = z.object({
  task: gradleTaskSchema.optional().describe("A test task."),
  filter: filterSchema.optional().describe("As for Gradle's --tests."),
});

/** `run_checks` and `wait_for_result`. A `read` task builds nothing, so it has neither. */
export function checkTools(ground: Ground, errand: Errand, currentTree: () => Promise<string>): Tool[] {
  if (ground.contract.profile === "read") return [];
  const description =
    "Builds a clean copy of the files and runs tests: the whole suite, or those that task and filter select. It spends no attempt.";

  async function check(input: z.infer<typeof inputSchema>): Promise<ToolAnswer> {
    const unknown = input.task && unknownTestTask(input.task, ground.settings);
    if (unknown) return refused([{ code: "scope.unknown_task", message: unknown }]);
    const { tree, refusals } = await examine(ground, await currentTree());
    if (refusals.length > 0) return refused(refusals);
    const plan = narrowPlan(ground, input);
    const run = await (plan
      ? build(ground, { purpose: "checks", tree, plan, reuse: passed })
      : buildSuite(ground, tree, "checks", passed));
    return ok("This was a trial, and proves nothing.", {
      passed: passed(run),
      tests: run.tests.length,
      failed: withStatus(run, "failed").slice(0, 50).map(testId),
      output: describeRun(run),
    });
  }

  return [tool("run_checks", description, inputSchema, (input) => errand.start(() => check(input))), errand.waitTool];
}

function narrowPlan({ contract }: Ground, { task, filter }: z.infer<typeof inputSchema>): BuildPlan | null {
  if (!filter) return task ? { tasks: [task], focused: [] } : null;
  const tasks = task ? [task] : contract.rules.toolchain.test;
  return focusedPlan(tasks.map((each) => ({ task: each, filter })));
}

function passed(run: Run): boolean {
  return run.outcome === "finished" && withStatus(run, "failed").length === 0;
}
