import { expect, test } from "vitest";
import { proposalSchema } from "@/lib/domain/contract/proposal";
import { compareProposals } from "./compare";

const before = proposalSchema.parse({
  title: "Fix it",
  currentBehavior: "Wrong.",
  desiredBehavior: "Right.",
  acceptanceCriteria: ["One.", "Two."],
  targetTests: [{ task: "test", filter: "A" }],
});

test("a successor's proposal shows what was removed and added, and nothing else", () => {
  const changes = {
    acceptanceCriteria: ["Two.", "Three."],
    targetTests: [{ task: "test", filter: "B" }],
    maxChangedFiles: 9,
  };
  expect(compareProposals(before, before)).toEqual([]);
  expect(compareProposals(before, { ...before, ...changes })).toEqual([
    { label: "Acceptance criteria", removed: ["One."], added: ["Three."] },
    { label: "Most files", removed: ["0"], added: ["9"] },
    { label: "Focused tests", removed: ["A in test"], added: ["B in test"] },
  ]);
});
