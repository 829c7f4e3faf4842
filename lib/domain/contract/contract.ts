import { DEFAULT_FOLDERS } from "../planning-folders";
import type { Settings } from "../settings";
import type { Amounts } from "../supervision/budget";
import { matcher } from "./paths";
import type { GlobMatch, Profile, Proposal } from "./proposal";

/** The settings that a contract freezes, so that a later change cannot loosen a task under way. */
const RULES = [
  "toolchain",
  "testPaths",
  "protectedPaths",
  "maxFixLoops",
  "maxReworks",
  "acceptance",
  "dependencyHosts",
  "copyFiles",
  "budget",
  "withholdSummary",
  "homeInputs",
  "landing",
  "remote",
  "outside",
  "commitMessage",
  "planningFolders",
] as const;
type Rules = Pick<Settings, (typeof RULES)[number]>;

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
  const rules = Object.fromEntries(RULES.map((name) => [name, settings[name]])) as Rules;
  return { id: task.id, profile: task.profile, targetBranch: settings.targetBranch, ...proposal, rules };
}

/** The stricter of the contract's reach and budget and today's. After a stop it is today's, since those may be the fix. */
export function settingsFor(
  { contract, resumed }: { contract: Contract | null; resumed: boolean },
  today: Settings,
): Settings {
  if (!contract || resumed) return today;
  const { dependencyHosts, copyFiles, homeInputs, budget } = contract.rules;
  const least = Object.entries(today.budget.task).map(([name, amount]) => [
    name,
    Math.min(amount, budget.task[name as keyof Amounts]),
  ]);
  return {
    ...today,
    dependencyHosts: today.dependencyHosts.filter((host) => dependencyHosts.includes(host)),
    copyFiles: today.copyFiles.filter((file) => copyFiles.includes(file)),
    homeInputs: {
      gradleProperties: today.homeInputs.gradleProperties.filter((name) => homeInputs.gradleProperties.includes(name)),
      debugKeystore: today.homeInputs.debugKeystore && homeInputs.debugKeystore,
    },
    budget: { ...today.budget, task: Object.fromEntries(least) },
  };
}

export function planningPaths(
  taskId: string,
  { plans, contracts } = DEFAULT_FOLDERS,
): { plan: string; contract: string } {
  return { plan: `${plans}/${taskId}.md`, contract: `${contracts}/${taskId}.json` };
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
