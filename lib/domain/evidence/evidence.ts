export type Producer = "planner" | "runner" | "coder" | "reviewer" | "finalizer";

/** Each piece of evidence, and the one role that may produce it. */
export const OWNERS = {
  "proposal.json": "planner",
  "plan.md": "planner",
  "contract.json": "runner",
  "task-brief.md": "runner",
  "baseline.json": "runner",
  "red.json": "runner",
  "gate.json": "runner",
  "fresh.json": "runner",
  "diff.patch": "runner",
  "changes.json": "runner",
  "outputs.json": "runner",
  "test-output.md": "runner",
  "safety-report.json": "runner",
  "chain-evidence.json": "runner",
  "bundle.json": "runner",
  "supervision.md": "runner",
  "checkpoint.md": "runner",
  "rotation.md": "runner",
  "rotation-audit.md": "runner",
  "handover.json": "runner",
  "integration.json": "runner",
  "record.json": "runner",
  "abort.json": "runner",
  "abort.patch": "runner",
  "receipt.json": "coder",
  "progress.md": "coder",
  "report.md": "coder",
  "review.md": "reviewer",
  "review.yaml": "reviewer",
  "final-report.md": "finalizer",
} as const satisfies Record<string, Producer>;
export type EvidenceName = keyof typeof OWNERS;

export interface EvidenceFile {
  name: EvidenceName;
  producer: Producer;
  content: string;
}

export interface StoredEvidence extends Omit<EvidenceFile, "content"> {
  sha: string;
  size: number;
}

export interface EvidenceRef extends StoredEvidence {
  round: number;
  /** The diff that was sealed when it was stored. */
  diffSha: string | null;
  at: string;
}

export function evidenceFile(producer: Producer, name: EvidenceName, content: string): EvidenceFile {
  return { producer, name, content };
}

/** These are made once and hold for every later round. */
const LASTING: readonly EvidenceName[] = [
  "proposal.json",
  "plan.md",
  "contract.json",
  "task-brief.md",
  "baseline.json",
];

/** These only grow, so the newest version of a round holds all of its others. */
export const JOURNALS: readonly EvidenceName[] = ["progress.md", "supervision.md"];

export function findEvidence(refs: readonly EvidenceRef[], name: string, round?: number): EvidenceRef | undefined {
  return refs.findLast(
    (ref) =>
      ref.name === name &&
      (round === undefined || ref.round === round || (ref.round < round && LASTING.includes(ref.name))),
  );
}

/** The newest version of each piece. */
export function currentEvidence(refs: readonly EvidenceRef[]): EvidenceRef[] {
  return [...new Map(refs.map((ref) => [ref.name, ref])).values()];
}
