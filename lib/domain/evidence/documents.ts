import { stringify } from "yaml";
import { type Contract, needsRed } from "../contract/contract";
import { shortName, withStatus } from "../proof/inventory";
import { describeTarget, type Run } from "../proof/run";
import type { Reason } from "../reasons";
import type { Finding, Verdict } from "../review/verdict";
import type { Task } from "../task/task";
import { bullets, count, fenced, oneLine, sections } from "../text";
import { currentEvidence } from "./evidence";

/** `task-brief.md` */
export function renderBrief(contract: Contract): string {
  const tests = contract.targetTests.map((target) => `Focused tests: \`${describeTarget(target)}\``);
  return sections(`# ${contract.id}: ${contract.title}`, {
    Goal: contract.desiredBehavior,
    Today: contract.currentBehavior,
    Acceptance: contract.acceptanceCriteria.map((criterion, index) => `${index + 1}. ${criterion}`).join("\n"),
    "Edge cases": bullets(contract.edgeCases),
    "Failure conditions": bullets(contract.failureConditions),
    "Evidence paths": bullets([
      ...tests,
      ...(needsRed(contract) ? ["`red.json`: the focused tests failing without the change"] : []),
      contract.profile === "read" ? "`report.md`: the report" : "`gate.json`: the whole suite passing with the change",
    ]),
    "Non-goals": bullets(contract.nonGoals),
  });
}

/** `test-output.md`, from runs by their headings. */
export function renderRuns(runs: Record<string, Run | undefined>): string {
  const described = Object.entries(runs).flatMap(([title, run]) => (run ? [[title, describeRun(run)]] : []));
  return sections("# Test output", Object.fromEntries(described));
}

export function describeRun(run: Run): string {
  const tally = (["passed", "failed", "skipped", "flaky"] as const)
    .map((status) => `${withStatus(run, status).length} ${status}`)
    .join(", ");
  const failures = withStatus(run, "failed")
    .slice(0, 10)
    .map((test) => fenced(`${shortName(test)}\n${test.failure?.slice(0, 1500) ?? ""}`));
  const output = fenced(`$ ${run.command.join(" ")}\n${run.output.slice(-6000)}`);
  return [`Build ${run.outcome}; ${count(run.tests.length, "test")}: ${tally}.`, ...failures, output].join("\n\n");
}

/** `review.md` */
export function renderReview(contract: Contract, verdict: Verdict): string {
  const criteria = verdict.criteria.map(({ index, result, note }) =>
    `${index}, ${result}: ${contract.acceptanceCriteria[index - 1]}\n${note}`.trim(),
  );
  const overruled = verdict.submitted === verdict.verdict ? "" : ` (the reviewer said ${verdict.submitted})`;
  return sections(`# Verdict: ${verdict.verdict}${overruled}\n\n${verdict.summary}`, {
    Criteria: bullets(criteria),
    Findings: bullets(verdict.findings.map(describeFinding)),
    Recommendations: bullets(verdict.recommendations),
  });
}

function describeFinding({ id, severity, status, title, detail, path, line }: Finding): string {
  const place = path ? ` (${path}${line ? `:${line}` : ""})` : "";
  return `${id}, ${severity}, ${status}: ${title}${place}\n${detail}`.trim();
}

/** `review.yaml` */
export function renderReviewRecord({ sessions }: Task, verdict: Verdict, inputs: string[]): string {
  return stringify({
    reviewer_role: "blind_reviewer",
    reviewer_id: sessions.reviewer?.id,
    executor_id: sessions.coder?.id,
    verdict: verdict.verdict,
    reviewed_inputs: inputs,
    findings: verdict.findings.map(({ id, severity, status, title }) => ({ id, severity, status, title })),
  });
}

/** `final-report.md` */
export function renderFinalReport(task: Task, gap: Reason | null): string {
  const evidence = currentEvidence(task.evidence).filter(({ name }) => name !== "final-report.md");
  return sections(`# ${task.id}, round ${task.round}: ${oneLine(task.title)}`, {
    Record: gap
      ? `Not whole. ${gap.message}`
      : "Whole: every piece matches its hash, its producer and the sealed diff.",
    "Diff SHA": `\`${task.sealed?.diffSha}\``,
    "Proof steps passed": bullets(task.sealed?.passed ?? []),
    Verdict: `${task.verdict?.verdict}, from ${task.sessions.reviewer?.id}, on the work of ${task.sessions.coder?.id}.`,
    Evidence: bullets(evidence.map(({ name, producer, sha }) => `${name}, by the ${producer}: \`${sha}\``)),
  });
}
