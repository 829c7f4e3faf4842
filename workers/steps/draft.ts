import { z } from "zod";
import { deriveContract } from "@/lib/domain/contract/contract";
import { hashOf } from "@/lib/domain/hash";
import { jsonText, textSchema } from "@/lib/domain/text";
import { type ToolAnswer, tool } from "@/workers/agents/tools";
import { withPlanningFiles } from "@/workers/proof/ground";
import { END_TURN, ok, refused } from "@/workers/roles/answers";
import { askPlanner, secretFaults } from "@/workers/roles/planner";
import { draftingPrompt } from "@/workers/roles/prompts";
import { type Project, tipOf } from "./project";
import { implied } from "./step";

const planSchema = z.object({ markdown: textSchema(100_000) });

export async function draft(project: Project): Promise<void> {
  const { step, settings } = project;
  const contract = deriveContract(step.task, implied(step.task.proposal, "proposal"), settings);
  const base = await tipOf(project);

  async function seal({ markdown }: z.infer<typeof planSchema>): Promise<ToolAnswer> {
    const faults = await secretFaults(project, markdown);
    if (faults.length > 0) return refused(faults);
    const texts = { plan: `${markdown}\n`, contract: jsonText(contract) };
    try {
      const { diffSha } = await withPlanningFiles(project, base, texts);
      const evidence = { planner: { "plan.md": texts.plan }, runner: { "contract.json": texts.contract } };
      await step.report({ type: "draft", contract, diffSha, base }, evidence);
    } catch (error) {
      await step.fail(error);
      throw error;
    }
    return ok(`A person will read the plan. ${END_TURN}`);
  }

  // An imported plan fits only the proposal that it came with.
  const { imported, proposal } = step.task;
  if (imported && hashOf(imported.proposal) === hashOf(proposal)) {
    if ((await seal({ markdown: imported.plan })).status === "ok") return;
  }

  await askPlanner(project, base, {
    prompt: draftingPrompt(step.task),
    finishWith: "submit_plan",
    tools: () => [tool("submit_plan", "Sends the plan, in Markdown, to a person for approval.", planSchema, seal)],
  });
}
