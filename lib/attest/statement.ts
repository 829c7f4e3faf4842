import { z } from "zod";
import { passkeyProofSchema } from "@/lib/domain/approvals/passkey";

export const STATEMENT_TYPE = "https://in-toto.io/Statement/v1";
export const PREDICATE_TYPE = "urn:countersign:landing:v1";

const personSchema = z.object({ id: z.string(), name: z.string(), email: z.string() });

const decisionSchema = z.object({
  gate: z.string(),
  decision: z.string(),
  by: personSchema,
  at: z.string(),
  diffSha: z.string(),
  subjectSha: z.string(),
  /** The landing rests on it: it is an approval that nothing voided. */
  stands: z.boolean(),
  waived: z.array(z.string()),
  passkey: passkeyProofSchema.optional(),
});

/** It leaves the installation with the notes, so it holds names and hashes, and nothing that anyone wrote. */
const landingSchema = z.object({
  taskId: z.string(),
  repository: z.string(),
  targetBranch: z.string(),
  diffSha: z.string(),
  /** Of the acceptance. */
  subjectSha: z.string(),
  requester: personSchema,
  acceptance: z.object({ approvals: z.int().min(1), requesterMayAccept: z.boolean(), passkey: z.boolean() }),
  decisions: z.array(decisionSchema),
  verdict: z.object({ result: z.string(), criteria: z.array(z.string()), openFindings: z.array(z.string()) }),
  proof: z.object({ passed: z.array(z.string()), sandboxed: z.boolean() }),
  agents: z.array(
    z.object({ role: z.string(), agent: z.string(), model: z.string().nullable(), scripted: z.boolean() }),
  ),
  /** The SHA-256 of each piece, by name. */
  evidence: z.record(z.string(), z.string()),
  /** The task's last event at the time of signing. */
  chain: z.object({ version: z.int(), hash: z.string() }),
  signedAt: z.string(),
});
export type Landing = z.infer<typeof landingSchema>;

export const statementSchema = z.object({
  _type: z.literal(STATEMENT_TYPE),
  subject: z.tuple([z.object({ name: z.string(), digest: z.object({ gitCommit: z.string(), gitTree: z.string() }) })]),
  predicateType: z.literal(PREDICATE_TYPE),
  predicate: landingSchema,
});
export type Statement = z.infer<typeof statementSchema>;

export function commitOf({ subject }: Statement): string {
  return subject[0].digest.gitCommit;
}

export function acceptancesOf({ decisions }: Landing): Landing["decisions"] {
  return decisions.filter(({ gate, decision, stands }) => stands && gate === "acceptance" && decision === "approve");
}
