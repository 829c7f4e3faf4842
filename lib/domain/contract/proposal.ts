import { z } from "zod";
import { oneLine, textSchema } from "../text";
import { gradleTaskSchema } from "../toolchain";
import { globSchema, hostSchema, repoPathSchema } from "./paths";

export const profileSchema = z.enum(["read", "edit", "risky"]);
export type Profile = z.infer<typeof profileSchema>;

export const filterSchema = textSchema(500).regex(
  /^[^-\p{Cc}][^\p{Cc}]*$/u,
  "a filter is one line, and never starts with -",
);

const prose = textSchema(10_000);
const statements = z.array(textSchema(2000)).max(50);
const globs = z.array(globSchema).max(200);

export const proposalSchema = z.object({
  title: textSchema(120)
    .overwrite((title) => oneLine(title))
    .describe("Imperative and short: it becomes the commit's subject."),
  currentBehavior: prose.describe("What happens today. Cite files for what the code shows; mark the rest as inferred."),
  desiredBehavior: prose.describe("What a user will notice afterwards."),
  acceptanceCriteria: statements.min(1).describe("Statements that a reviewer can check, one behaviour each."),
  edgeCases: statements.default([]),
  nonGoals: statements.default([]).describe("Nearby things that must stay as they are."),
  allowedPaths: globs.default([]).describe("Globs for every file that may change, tests included."),
  maxChangedFiles: z.int().min(0).max(10_000).default(0).describe("The most files that may change, tests included."),
  targetTests: z
    .array(z.object({ task: gradleTaskSchema.optional().describe("Only where Gradle builds."), filter: filterSchema }))
    .max(50)
    .default([])
    .describe("The focused tests, which must fail before the change and pass after it. They need not exist yet."),
  forbiddenPaths: globs.default([]).describe("Globs taken out of allowedPaths."),
  changesTests: z
    .array(repoPathSchema)
    .max(200)
    .default([])
    .describe("Existing test files whose cases must be removed, renamed or given other expectations."),
  failureConditions: statements.default([]).describe("Findings on which the coder must stop and report."),
  manualChecks: statements.default([]).describe("What a person should try, because no test can show it."),
  testPolicy: z.enum(["required", "not-required"]).default("required"),
  testPolicyReason: prose.optional().describe("Why no test can fail first. Needed with not-required."),
  deviceTestsRequired: z.boolean().default(false),
  deviceTestsReason: z.string().max(10_000).optional(),
  protectedPaths: z
    .array(repoPathSchema)
    .max(50)
    .default([])
    .describe("Risky profile only: protected files, one by one."),
  hosts: z.array(hostSchema).max(50).default([]).describe("Risky profile only: further hosts to reach."),
});
export type Proposal = z.infer<typeof proposalSchema>;

/** What one of a proposal's globs matches on the base commit. */
export interface GlobMatch {
  glob: string;
  total: number;
  /** The first few files. */
  files: string[];
}
