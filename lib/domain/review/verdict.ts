import { z } from "zod";
import { textSchema } from "../text";

const note = z.string().max(10_000).default("");

const findingSchema = z.object({
  id: textSchema(40)
    .optional()
    .describe("Give an earlier finding's ID to update or close it. Leave out for a new one."),
  severity: z.enum(["P0", "P1", "P2", "P3"]),
  status: z.enum(["open", "resolved", "false_positive"]).default("open"),
  title: textSchema(300),
  detail: note,
  path: z.string().max(1000).optional(),
  line: z.int().min(0).optional(),
});

export const verdictSchema = z.object({
  verdict: z.enum(["pass", "partial", "fail", "blocked", "escalate"]),
  summary: textSchema(10_000).describe("Your reasons, briefly. For escalate, the question that a person must answer."),
  criteria: z
    .array(z.object({ index: z.int().min(1), result: z.enum(["met", "unmet", "unverified"]), note }))
    .max(200)
    .default([])
    .describe("One result for each acceptance criterion, counted from 1."),
  findings: z.array(findingSchema).max(100).default([]),
  recommendations: z.array(z.string().max(2000)).max(50).default([]),
});
export type SubmittedVerdict = z.infer<typeof verdictSchema>;

export type Finding = z.infer<typeof findingSchema> & { id: string };

/** A verdict with a result for every criterion, and every finding so far. */
export interface Verdict extends SubmittedVerdict {
  /** What the reviewer said, before the rules below had their say. */
  submitted: SubmittedVerdict["verdict"];
  findings: Finding[];
}

export function settleVerdict(submitted: SubmittedVerdict, criterionCount: number, earlier: Finding[]): Verdict {
  const criteria = Array.from({ length: criterionCount }, (_, position) => {
    const results = submitted.criteria.filter(({ index }) => index === position + 1);
    const worst = results.find(({ result }) => result === "unmet") ?? results.find(({ result }) => result !== "met");
    return worst ?? results[0] ?? { index: position + 1, result: "unverified" as const, note: "No result was given." };
  });
  const findings = mergeFindings(earlier, submitted.findings);
  let { verdict } = submitted;
  if (verdict === "pass" && criteria.some(({ result }) => result !== "met")) verdict = "partial";
  if ((verdict === "pass" || verdict === "partial") && findings.some(isBlocking)) verdict = "fail";
  return { ...submitted, submitted: submitted.verdict, verdict, criteria, findings };
}

export function isBlocking({ severity, status }: Finding): boolean {
  return status === "open" && (severity === "P0" || severity === "P1");
}

/** An earlier P0 or P1 stays as it is until a verdict closes it by its ID: silence or a lower rating does not. */
function mergeFindings(earlier: Finding[], submitted: SubmittedVerdict["findings"]): Finding[] {
  const merged = new Map(earlier.map((finding) => [finding.id, finding]));
  const taken = new Set([...merged.keys(), ...submitted.map(({ id }) => id)]);
  const seen = new Set<string>();
  for (const finding of submitted) {
    const id = finding.id && !seen.has(finding.id) ? finding.id : freeId(taken);
    const before = merged.get(id);
    const lowered = before && isBlocking(before) && finding.status === "open" && finding.severity > before.severity;
    merged.set(id, { ...finding, id, severity: lowered ? before.severity : finding.severity });
    taken.add(id);
    seen.add(id);
  }
  return [...merged.values()];
}

function freeId(taken: ReadonlySet<string | undefined>): string {
  let number = 1;
  while (taken.has(`F${number}`)) number++;
  return `F${number}`;
}
