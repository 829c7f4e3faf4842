import { z } from "zod";
import { globSchema, hostSchema, repoPathSchema } from "./contract/paths";
import { budgetSchema } from "./supervision/budget";

export const gradleTaskSchema = z
  .string()
  .regex(/^[\p{L}\p{N}_:][\p{L}\p{N}_:.-]*$/u, "expected a Gradle task, such as test or :app:testDebugUnitTest");

const gradleSchema = z.strictObject({
  kind: z.literal("gradle"),
  test: z.array(gradleTaskSchema).min(1),
  assemble: z.array(gradleTaskSchema).default([]),
  lint: z.array(gradleTaskSchema).default([]),
  device: z.array(gradleTaskSchema).default([]),
});
export type Toolchain = z.infer<typeof gradleSchema>;

const agentName = z.string().min(1);

/** What an admin may set. Whatever is left out is detected or has a default. */
export const overridesSchema = z
  .strictObject({
    targetBranch: z.string().min(1),
    landing: z.literal("local"),
    agents: z
      .strictObject({ planner: agentName, coder: agentName, reviewer: agentName, supervisor: agentName })
      .partial(),
    toolchain: gradleSchema,
    testPaths: z.array(globSchema).min(1),
    protectedPaths: z.array(globSchema),
    copyFiles: z.array(repoPathSchema),
    dependencyHosts: z.array(hostSchema),
    maxFixLoops: z.int().min(0).max(20),
    maxReworks: z.int().min(0).max(20),
    /** Test IDs that fail on the target branch, and that the gate ignores. */
    knownFailures: z.array(z.string().min(1)),
    /** Keeps the coder's own words from each person until they have decided. */
    withholdSummary: z.boolean(),
    supervision: z.strictObject({ intervalSeconds: z.number().positive().default(300) }),
    budget: budgetSchema,
    acceptance: z.strictObject({
      approvals: z.int().min(1).max(10).default(1),
      requesterMayAccept: z.boolean().default(true),
      passkey: z.literal(false, "passkeys are not supported yet").default(false),
    }),
  })
  .partial();
export type Overrides = z.infer<typeof overridesSchema>;

/** What the build itself says, asked on the target branch's tip. */
export interface Detected {
  toolchain: Toolchain;
  /** The full path of every test task, such as `:test` and `:app:testDebugUnitTest`. */
  testTasks: string[];
  testPaths: string[];
  /** Globs for included build logic, which is protected like a build script. */
  buildLogicPaths: string[];
  dependencyHosts: string[];
}

export type Settings = Required<Overrides> & Pick<Detected, "testTasks">;

export function resolveSettings(overrides: Overrides & { targetBranch: string }, detected: Detected): Settings {
  return {
    landing: "local",
    agents: {},
    toolchain: detected.toolchain,
    testPaths: detected.testPaths,
    copyFiles: [],
    maxFixLoops: 1,
    maxReworks: 2,
    knownFailures: [],
    withholdSummary: false,
    supervision: { intervalSeconds: 300 },
    budget: budgetSchema.parse({}),
    acceptance: { approvals: 1, requesterMayAccept: true, passkey: false },
    ...overrides,
    testTasks: detected.testTasks,
    protectedPaths: [...detected.buildLogicPaths, ...(overrides.protectedPaths ?? [])],
    dependencyHosts: [...new Set([...detected.dependencyHosts, ...(overrides.dependencyHosts ?? [])])],
  };
}
