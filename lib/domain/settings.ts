import { z } from "zod";
import { agentChoiceSchema } from "./agent-choice";
import { DEFAULT_TEMPLATE, templateSchema } from "./approvals/commit-message";
import { globSchema, hostSchema, repoPathSchema } from "./contract/paths";
import { DEFAULT_FOLDERS, planningFoldersSchema, planningGlobs } from "./planning-folders";
import { budgetSchema } from "./supervision/budget";
import { type Detected, homeInputsSchema, toolchainSchema } from "./toolchain";

export const DEFAULT_REMOTE = "origin";

/** As people type it: a stray space or a Windows path would otherwise match nothing, and say nothing. */
const typedPath = z
  .string()
  .trim()
  .refine((path) => !/\\([\p{L}\p{N}._]|\*\*|$)/u.test(path), "expected / between folders, not \\");

export const castSchema = z
  .strictObject({
    planner: agentChoiceSchema,
    coder: agentChoiceSchema,
    reviewer: agentChoiceSchema,
    supervisor: agentChoiceSchema,
  })
  .partial();
export type Cast = z.infer<typeof castSchema>;

/** What an admin may set. Whatever is left out is detected or has a default. */
export const overridesSchema = z
  .strictObject({
    targetBranch: z.string().trim().min(1),
    landing: z.enum(["local", "branch"]),
    remote: z.string().regex(/^[\w][\w./-]*$/, "expected the name of a git remote, such as origin"),
    agents: castSchema,
    toolchain: toolchainSchema,
    testPaths: z.array(typedPath.pipe(globSchema)).min(1),
    protectedPaths: z.array(typedPath.pipe(globSchema)),
    copyFiles: z.array(typedPath.pipe(repoPathSchema)),
    homeInputs: homeInputsSchema,
    dependencyHosts: z.array(hostSchema),
    /** The trailers are added below it. */
    commitMessage: templateSchema,
    planningFolders: planningFoldersSchema,
    maxFixLoops: z.int().min(0).max(20),
    maxReworks: z.int().min(0).max(20),
    /** Test IDs that fail on the target branch, and that the gate ignores. */
    knownFailures: z.array(z.string().trim().min(1)),
    /** Keeps the coder's own words from each person until they have decided. */
    withholdSummary: z.boolean(),
    supervision: z.strictObject({ intervalSeconds: z.number().positive().default(300) }),
    budget: budgetSchema,
    /** No task starts planning or coding. Those under way go on. */
    paused: z.boolean(),
    /** How many results may wait for acceptance, counting those being made. Null is no limit. */
    maxWaiting: z.int().min(1).max(10_000).nullable(),
    /** The checks that are left to another system. */
    outside: z.strictObject({ receipt: z.boolean().default(false), review: z.boolean().default(false) }),
    acceptance: z.strictObject({
      approvals: z.int().min(1).max(10).default(1),
      requesterMayAccept: z.boolean().default(true),
      passkey: z.boolean().default(false),
    }),
  })
  .partial();
export type Overrides = z.infer<typeof overridesSchema>;

export type Settings = Required<Overrides> & Pick<Detected, "testTasks">;

export function resolveSettings(overrides: Overrides & { targetBranch: string }, detected: Detected): Settings {
  return {
    landing: "local",
    remote: DEFAULT_REMOTE,
    agents: {},
    toolchain: detected.toolchain,
    testPaths: detected.testPaths,
    copyFiles: [],
    homeInputs: homeInputsSchema.parse({}),
    commitMessage: DEFAULT_TEMPLATE,
    planningFolders: DEFAULT_FOLDERS,
    maxFixLoops: 1,
    maxReworks: 2,
    knownFailures: [],
    withholdSummary: false,
    supervision: { intervalSeconds: 300 },
    budget: budgetSchema.parse({}),
    paused: false,
    maxWaiting: null,
    outside: { receipt: false, review: false },
    acceptance: { approvals: 1, requesterMayAccept: true, passkey: false },
    ...overrides,
    testTasks: detected.testTasks,
    protectedPaths: [
      ...detected.buildLogicPaths,
      ...planningGlobs(overrides.planningFolders),
      ...(overrides.protectedPaths ?? []),
    ],
    dependencyHosts: [...new Set([...detected.dependencyHosts, ...(overrides.dependencyHosts ?? [])])],
  };
}
