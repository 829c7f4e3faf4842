import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { repoPathSchema } from "../contract/paths";
import { filterSchema, type Proposal, proposalSchema } from "../contract/proposal";
import { parseInput } from "../reasons";
import { oneLine, textSchema } from "../text";
import { gradleTaskSchema } from "../toolchain";
import { patternsSchema } from "./globs";
import { type LeftOut, leftOut } from "./left-out";

const caseSchema = z.object({
  criterion: z.int().min(1),
  intent: z.enum(["change", "preserve", "observe"]),
  test: z.object({ className: z.string(), name: z.string() }),
  expectedFailure: z
    .object({ type: z.string(), messageIncludes: z.string().optional(), origin: z.string() })
    .optional(),
});

const contractSchema = z.object({
  schemaVersion: z.literal([1, 2, 3], "expected 1, 2 or 3"),
  id: z.string().regex(/^TASK-[A-Z0-9-]{1,100}$/, "expected an ID such as TASK-LOGIN-001"),
  title: textSchema(2000).overwrite(stripVTControlCharacters),
  planPath: repoPathSchema.refine((path) => /\.md$/i.test(path), "expected a Markdown file"),
  maxChangedFiles: z.int().min(1),
  allowedPaths: patternsSchema,
  forbiddenPaths: patternsSchema,
  acceptanceCriteria: z.array(z.string()),
  nonGoals: z.array(z.string()),
  targetTests: z.array(z.strictObject({ gradleTask: gradleTaskSchema, filter: filterSchema })),
  deviceTestsRequired: z.boolean(),
  testPolicy: z.enum(["required", "not-required"]),
  testPolicyReason: z.string().trim().nullish(),
  verification: z.object({ cases: z.array(caseSchema).max(50) }).optional(),
});

const OWN_PROMPTS = "Countersign prompts the agents itself";
const INSTEAD = {
  $schema: "it is not a term of the task",
  designApproved: "no approval is imported",
  ambiguityPolicy: "a coder always stops on an unclear requirement",
  maxFixLoops: "the repository's setting holds",
  allowedSuperpowers: OWN_PROMPTS,
  allowedWorkflowSkills: OWN_PROMPTS,
};
const AS_WORDS = { field: "verification", why: "its cases become edge cases to review; the runner proves targetTests" };

export interface ImportedContract {
  /** As it was there. The task gets one of ours. */
  id: string;
  planPath: string;
  proposal: Proposal;
  leftOut: LeftOut[];
}

/** Reads one of opencode-android-orchestrator's `automation/tasks/*.json`. */
export function contractFrom(json: unknown, file: string): ImportedContract {
  const { id, planPath, title, verification, ...terms } = parseInput(contractSchema, json, file);
  const proposal = {
    ...terms,
    title: oneLine(title),
    currentBehavior: `The imported contract, ${id}, does not say. Its plan is in the request.`,
    desiredBehavior: title,
    edgeCases: verification?.cases.map(caseInWords),
    targetTests: terms.targetTests.map(({ gradleTask, filter }) => ({ task: gradleTask, filter })),
    testPolicyReason: terms.testPolicyReason || undefined,
  };
  return {
    id,
    planPath,
    proposal: parseInput(proposalSchema, proposal, file),
    leftOut: [...leftOut(json as object, contractSchema.shape, INSTEAD), ...(verification ? [AS_WORDS] : [])],
  };
}

const BEFORE = { change: "fails", preserve: "passes", observe: "may pass or fail" };

function caseInWords({ criterion, intent, test, expectedFailure: failure }: z.infer<typeof caseSchema>): string {
  const outcome = `${test.className}.${test.name} ${BEFORE[intent]} before the change, and passes after it`;
  const expected = failure && [failure.type, failure.messageIncludes, failure.origin].filter(Boolean).join(", ");
  return `Criterion ${criterion}: ${outcome}.${expected ? ` The expected failure: ${expected}` : ""}`;
}
