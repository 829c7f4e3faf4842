import type { Settings } from "../settings";
import { matcher } from "./paths";
import type { GlobMatch, Profile, Proposal } from "./proposal";

/** The settings that a contract freezes, so that a later change cannot loosen a task under way. */
type Rules = Pick<Settings, "toolchain" | "testPaths" | "protectedPaths" | "maxFixLoops" | "maxReworks" | "acceptance">;

export interface Contract extends Proposal {
  id: string;
  profile: Profile;
  targetBranch: string;
  rules: Rules;
}

/** Code derives the contract, so it can never be broader than the proposal that was approved. */
export function deriveContract(
  task: { id: string; profile: Profile },
  proposal: Proposal,
  settings: Settings,
): Contract {
  const { targetBranch, toolchain, testPaths, protectedPaths, maxFixLoops, maxReworks, acceptance } = settings;
  const rules = { toolchain, testPaths, protectedPaths, maxFixLoops, maxReworks, acceptance };
  return { id: task.id, profile: task.profile, targetBranch, ...proposal, rules };
}

export function planningPaths(taskId: string): { plan: string; contract: string } {
  return { plan: `docs/plans/${taskId}.md`, contract: `automation/tasks/${taskId}.json` };
}

export function needsRed(contract: Pick<Contract, "profile" | "testPolicy">): boolean {
  return contract.profile !== "read" && contract.testPolicy === "required";
}

export function matchGlobs(proposal: Proposal, files: readonly string[]): GlobMatch[] {
  return [...new Set([...proposal.allowedPaths, ...proposal.forbiddenPaths])].map((glob) => {
    const matched = files.filter(matcher([glob]));
    return { glob, total: matched.length, files: matched.slice(0, 20) };
  });
}
