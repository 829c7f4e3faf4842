import { z } from "zod";
import { oneLine, textSchema } from "../text";
import { type Finding, type SubmittedVerdict, verdictSchema } from "./verdict";

const { verdict, summary, criteria, findings, recommendations } = verdictSchema.shape;

/** A verdict as another system sends it: a finding may be a plain sentence. */
export const outsideVerdictSchema = z.object({
  verdict: z.string().toLowerCase().pipe(verdict),
  summary: summary.optional(),
  criteria,
  findings: z
    .array(z.union([textSchema(10_000), findings.unwrap().element]))
    .max(100)
    .default([]),
  recommendations,
});

/** Marks the findings that came as sentences. */
const PLAIN = /^T\d+$/;

/**
 * A sentence is a P1 on a `fail`, and otherwise a P2. Its writer knows no IDs and could never close it, so the next
 * verdict that judges the work without repeating it does.
 */
export function toVerdict(results: z.infer<typeof outsideVerdictSchema>, earlier: Finding[]): SubmittedVerdict {
  const structured = results.findings.filter((finding) => typeof finding !== "string");
  const sentences = [...new Set(results.findings.filter((finding) => typeof finding === "string"))];
  const plain = earlier.filter(({ id }) => PLAIN.test(id));
  let last = Math.max(0, ...plain.map(({ id }) => Number(id.slice(1))));
  const said = sentences.map(
    (detail): Finding => ({
      id: plain.find((finding) => finding.detail === detail)?.id ?? `T${++last}`,
      severity: results.verdict === "fail" ? "P1" : "P2",
      status: "open",
      title: oneLine(detail, 300),
      detail,
    }),
  );
  const named = new Set([...structured, ...said].map(({ id }) => id));
  const judges = results.verdict !== "blocked" && results.verdict !== "escalate";
  const dropped = plain.filter(({ id, status }) => judges && status === "open" && !named.has(id));
  return {
    ...results,
    summary: results.summary ?? (oneLine(sentences.join(" "), 2000) || "The outside reviewer gave no reasons."),
    findings: [...structured, ...said, ...dropped.map((finding) => ({ ...finding, status: "resolved" as const }))],
  };
}
