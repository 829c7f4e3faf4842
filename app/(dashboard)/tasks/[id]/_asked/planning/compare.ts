import type { Proposal } from "@/lib/domain/contract/proposal";
import { describeTarget } from "@/lib/domain/proof/run";

/** Typed so that a new field of the proposal cannot be left out of the comparison. */
const LABELS: Record<keyof Proposal, string> = {
  title: "Title",
  currentBehavior: "Today",
  desiredBehavior: "Afterwards",
  acceptanceCriteria: "Acceptance criteria",
  edgeCases: "Edge cases",
  nonGoals: "Not part of this",
  allowedPaths: "May change",
  maxChangedFiles: "Most files",
  forbiddenPaths: "May never change",
  targetTests: "Focused tests",
  changesTests: "Old tests that may change",
  failureConditions: "The coder stops if",
  manualChecks: "To check by hand",
  testPolicy: "A failing test first",
  testPolicyReason: "Why no test fails first",
  deviceTestsRequired: "Device tests",
  deviceTestsReason: "About device tests",
  protectedPaths: "Protected files",
  hosts: "Hosts",
};

export interface Difference {
  label: string;
  removed: string[];
  added: string[];
}

export function compareProposals(before: Proposal, after: Proposal): Difference[] {
  return (Object.keys(LABELS) as (keyof Proposal)[])
    .map((field) => {
      const [old, now] = [itemsOf(before[field]), itemsOf(after[field])];
      const only = (these: string[], those: string[]): string[] => these.filter((item) => !those.includes(item));
      return { label: LABELS[field], removed: only(old, now), added: only(now, old) };
    })
    .filter(({ removed, added }) => removed.length + added.length > 0);
}

function itemsOf(value: Proposal[keyof Proposal]): string[] {
  const items = [value ?? []].flat();
  return [...new Set(items.map((item) => (typeof item === "object" ? describeTarget(item) : String(item))))];
}
