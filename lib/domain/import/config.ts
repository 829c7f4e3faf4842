import { z } from "zod";
import { parseInput } from "../reasons";
import type { Overrides } from "../settings";
import { gradleTaskSchema } from "../toolchain";
import { patternsSchema } from "./globs";
import { type LeftOut, leftOut } from "./left-out";

const tasks = z.array(gradleTaskSchema);
const gradleSchema = z.looseObject({
  fullUnitTestTasks: tasks.min(1),
  assembleTasks: tasks,
  lintTasks: tasks,
  deviceTestTasks: tasks,
});

const configSchema = z.object({
  schemaVersion: z.int().min(1).max(6, "only versions up to 6 are known"),
  maxFixLoops: z.int().min(0).max(20).optional(),
  maxReviewCycles: z.int().min(0).max(20).optional(),
  lintEnabled: z.boolean().optional(),
  gradleVerification: gradleSchema.optional(),
  protectedPaths: patternsSchema,
});

const NO_SWITCH = "nothing runs until a person approves it; the paused setting holds tasks back";
const WORKSPACES = "each task has its own workspace in the data folder";
const OWN_PROMPTS = "Countersign prompts the agents itself";

const INSTEAD = {
  $schema: "it is not a setting",
  enabled: NO_SWITCH,
  mode: NO_SWITCH,
  workspaceStrategy: WORKSPACES,
  worktreeBase: WORKSPACES,
  autoCleanupWorktrees: "a workspace is removed when its task ends",
  originalBranchDriftPolicy: "a change is verified again when its target has moved",
  maxReviewerRestarts: "a reviewer that gives no verdict is started again twice",
  unitTestsEnabled: "the tests always run",
  commitMessagePrefixMode: "put your prefix in the commitMessage setting",
  longCommandTimeoutMs: "time is limited by the budget setting",
  pushAfterAcceptance: "acceptance never pushes",
  approvalPhrases: "people decide in the browser",
  commitPolicy: "a person always accepts",
  requiredSkills: OWN_PROMPTS,
  plugins: OWN_PROMPTS,
  androidProject: "Gradle is asked for modules and test folders",
  queue: "see slots in runner.json, and the maxWaiting setting",
  focusedTestTasks: "a contract may name any test task of the build",
};

/** Reads opencode-android-orchestrator's `automation/config.json`. */
export function settingsFrom(json: unknown, file: string): { settings: Overrides; leftOut: LeftOut[] } {
  const config = parseInput(configSchema, json, file);
  const { maxFixLoops, maxReviewCycles: maxReworks, protectedPaths, gradleVerification: gradle } = config;
  const toolchain = gradle && {
    kind: "gradle" as const,
    test: gradle.fullUnitTestTasks,
    assemble: gradle.assembleTasks,
    lint: config.lintEnabled ? gradle.lintTasks : [],
    device: gradle.deviceTestTasks,
  };
  const given = Object.entries({ maxFixLoops, maxReworks, protectedPaths, toolchain });
  const unlinted = { field: "gradleVerification.lintTasks", why: "lintEnabled is not true" };
  return {
    settings: Object.fromEntries(given.filter(([, value]) => value !== undefined)),
    leftOut: [
      ...leftOut(json as object, configSchema.shape, INSTEAD),
      ...leftOut(gradle ?? {}, gradleSchema.shape, INSTEAD, "gradleVerification."),
      ...(gradle && !config.lintEnabled ? [unlinted] : []),
    ],
  };
}

/** What an admin has chosen here stays, so that importing again undoes nothing. Protection only adds up. */
export function mergeSettings(imported: Overrides, chosen: Overrides): Overrides {
  const protectedPaths = [...new Set([...(chosen.protectedPaths ?? []), ...(imported.protectedPaths ?? [])])];
  return { ...imported, ...chosen, protectedPaths };
}
