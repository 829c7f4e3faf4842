import type { GateReport, RedReport } from "@/lib/domain/evidence/reports";
import type { Sealed } from "@/lib/domain/task/task";
import type { Ground } from "./ground";

/** `chain-evidence.json`: from the approvals, through each tree that was built, to the sealed diff. */
export function chainEvidence(ground: Ground, sealed: Sealed, red?: RedReport, gate?: GateReport): object {
  const { task } = ground.step;
  return {
    taskId: task.id,
    approvals: task.decisions
      .filter(({ gate, decision }) => gate !== "acceptance" && decision === "approve")
      .map(({ gate, by, diffSha, subjectSha, at }) => ({ gate, by: by.name, diffSha, subjectSha, at })),
    base: ground.base,
    sealed: { tree: sealed.tree, diffSha: sealed.diffSha, stepsPassed: sealed.passed },
    red: red
      ? { tree: red.tree, failedTests: red.tests, redDependedOnThis: red.dependedOn }
      : "Nothing was proved RED.",
    green: gate && {
      tree: gate.tree,
      tests: gate.run.tests.length,
      baselineTests: ground.baseline().tests.length,
      flaky: gate.flaky,
      ignoredKnownFailures: gate.knownFailures,
      lostThroughChangesTests: gate.lost,
      fewerInvocations: gate.fewerInvocations,
      oldTestFilesReplayed: gate.replayed,
      concerns: gate.concerns.map(({ message }) => message),
    },
  };
}
