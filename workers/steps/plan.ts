import { z } from "zod";
import { checkProposal } from "@/lib/domain/contract/check-proposal";
import { matchGlobs } from "@/lib/domain/contract/contract";
import { type Proposal, proposalSchema } from "@/lib/domain/contract/proposal";
import { Fault } from "@/lib/domain/reasons";
import { textSchema } from "@/lib/domain/text";
import { type ToolAnswer, tool } from "@/workers/agents/tools";
import { listFiles } from "@/workers/git/trees";
import { readIssue } from "@/workers/publish/issue";
import { END_TURN, ok, refused } from "@/workers/roles/answers";
import { agentFor } from "@/workers/roles/cast";
import { askPlanner, secretFaults } from "@/workers/roles/planner";
import { planningPrompt } from "@/workers/roles/prompts";
import { type Project, tipOf } from "./project";

const questionsSchema = z.object({ questions: z.array(textSchema(2000)).min(1).max(2, "ask at most two at a time") });

export async function plan(project: Project): Promise<void> {
  const { step, settings } = project;
  // A missing agent should stop the task now, not after two approvals.
  for (const role of ["planner", "coder", "reviewer"] as const) agentFor(project, role);
  const base = await tipOf(project);
  await readIssue(project);

  async function ask({ questions }: z.infer<typeof questionsSchema>): Promise<ToolAnswer> {
    await step.report({ type: "ask", questions });
    return ok(`The answer will be your next prompt. ${END_TURN}`);
  }

  async function propose(proposal: Proposal, files: string[]): Promise<ToolAnswer> {
    const faults = [
      ...checkProposal(proposal, step.task.profile, settings, files),
      ...(await secretFaults(project, proposal)),
    ];
    if (faults.length > 0) return refused(faults);
    const matches = matchGlobs(proposal, files);
    await step.report({ type: "propose", proposal, matches, base }, { planner: { "proposal.json": proposal } });
    return ok(`A person will read the proposal. ${END_TURN}`);
  }

  if (step.task.imported && !step.task.proposal) {
    const { reasons } = await propose(step.task.imported.proposal, await listFiles(project.mirror, base.tree));
    if (reasons.length === 0) return;
    const faults = reasons.map(({ message }) => message).join(" ");
    const message = `The imported contract does not fit this repository. ${faults} Retry to have the planner mend it.`;
    if (!step.task.resumed) throw new Fault("scope.invalid_proposal", message);
  }
  await askPlanner(project, base, {
    prompt: planningPrompt(step.task, settings),
    finishWith: "submit_proposal or ask_questions",
    tools: (files) => [
      tool(
        "ask_questions",
        "Asks the requester one or two questions whose answers alter the proposal.",
        questionsSchema,
        ask,
      ),
      tool("submit_proposal", "Sends your proposal to a person for approval.", proposalSchema, (proposal) =>
        propose(proposal, files),
      ),
    ],
  });
}
